package dev.anole.e2e.support;

import static org.awaitility.Awaitility.await;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.UnixSockets;
import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.RuntimeLayout;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.JobPlan;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A job's real coordinator and agents on loopback, which the test itself starts and ends. */
public final class BareJob implements FrontDesk.Jobs, AutoCloseable {
  public static final String UID = "bare";
  public static final RuntimeLayout RUNTIME =
      new RuntimeLayout(Repository.path("dist/runtime").toString());

  public final Authority authority = Authority.create();
  public final BlockingQueue<ToManager.Report> reports = new LinkedBlockingQueue<>();
  private final JobPlan plan;
  private final Path scratch;
  private final FrontDesk desk;
  private final List<Command> programs = new ArrayList<>();
  private volatile ToManager.Report stored;
  private volatile int epoch;

  public BareJob(JobPlan plan, Path scratch) throws IOException {
    this.plan = plan;
    this.scratch = scratch;
    stored = new ToManager.Report(0, Ledger.opening(plan), plan.firstGrants(), List.of());
    desk =
        new FrontDesk(
            authority.issue(Identity.MANAGER),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            this);
  }

  /** That of the next epoch. */
  public synchronized Command startCoordinator() {
    epoch++;
    return start(
        program(
            Program.COORDINATOR,
            Identity.Role.COORDINATOR,
            Map.of(
                RuntimeEnvironment.EPOCH,
                "" + epoch,
                RuntimeEnvironment.DOOR,
                scratch.resolve("launcher").toString())));
  }

  /** It is told where the coordinator is, as a replacement would be. */
  public ProcessBuilder agent(int number) {
    return program(
        Program.AGENT,
        Identity.Role.WORKER,
        Map.of(
            RuntimeEnvironment.WORKER,
            "" + number,
            RuntimeEnvironment.WORKER_NAME,
            plan.workerName(number),
            RuntimeEnvironment.SCRATCH,
            scratch.toString(),
            RuntimeEnvironment.WORKSPACE,
            scratch.resolve("worker-" + number).toString(),
            RuntimeEnvironment.COORDINATOR,
            coordinator().toString()));
  }

  public Command startStore() {
    return start(
        program(
            Program.STORE,
            Identity.Role.STORE,
            Map.of(
                RuntimeEnvironment.WORKSPACE,
                scratch.resolve("volume").toString(),
                RuntimeEnvironment.DOOR,
                scratch.resolve("store").toString())));
  }

  /** The door of the "launcher" or the "store", once it is open. It closes with its program. */
  public Door door(String whose) {
    return await()
        .pollDelay(Duration.ZERO)
        .atMost(Transcript.PATIENCE)
        .ignoreExceptions()
        .until(
            () ->
                new Door(
                    UnixSockets.converse(
                        UnixSockets.connect(scratch.resolve(whose)), Door.INSIDE.otherEnd())),
            _ -> true);
  }

  public void tell(FromManager message) {
    desk.tell(UID, message);
  }

  public Command start(ProcessBuilder program) {
    programs.add(new Command(program));
    return programs.getLast();
  }

  /** Waits until there is one. */
  public Endpoint coordinator() {
    return await()
        .pollDelay(Duration.ZERO)
        .until(() -> desk.endpoint(UID, epoch), Optional::isPresent)
        .orElseThrow();
  }

  public ToManager.Report stored() {
    return stored;
  }

  private ProcessBuilder program(
      Program program, Identity.Role role, Map<String, String> settings) {
    ProcessBuilder builder = Command.localRun("", "").command(RUNTIME.command(program));
    builder.environment().putAll(settings);
    builder
        .environment()
        .putAll(
            Map.of(
                RuntimeEnvironment.CREDENTIAL,
                authority.issue(new Identity(role, UID)).secretText(),
                RuntimeEnvironment.MANAGER,
                "127.0.0.1:" + desk.port(),
                RuntimeEnvironment.LISTEN,
                "127.0.0.1",
                "OMPI_MCA_btl_tcp_if_include",
                "lo"));
    return builder;
  }

  @Override
  public OptionalInt mostWorkers(String job) {
    return OptionalInt.of(plan.mostWorkers());
  }

  @Override
  public Optional<FromManager.Assignment> assign(String job, int asking) {
    return Optional.of(new FromManager.Assignment(plan, stored.ledger(), stored.workers()))
        .filter(_ -> asking == epoch);
  }

  @Override
  public synchronized void reported(String job, int reporting, ToManager.Report report) {
    if (reporting == epoch) {
      stored = report;
      reports.add(report);
      desk.tell(job, reporting, new FromManager.Committed(report.sequence()));
    }
  }

  @Override
  public void close() {
    programs.forEach(program -> program.process.destroyForcibly());
    desk.close();
  }
}
