package dev.anole.cli.local;

import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Credential;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.manager.Folders;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The resource manager of one job on this machine. Its workers are processes. */
public final class LocalManager {
  /** Its coordinator shares this machine's fate, and is never replaced. */
  static final int EPOCH = 1;

  /** Each worker is a JVM of some 60 MB. */
  private static final int MOST_WORKERS = 256;

  private static final int INTERRUPTED_EXIT_CODE = 130;
  private static final Duration LONGEST_SHUTDOWN = Duration.ofSeconds(10);

  /** Only an agent that is writing its start-up cache takes any time to end. */
  private static final Duration LONGEST_AGENT_EXIT = Duration.ofMinutes(2);

  private final LocalJob job;
  private final JobPlan plan;
  private final Function<Program, List<String>> commands;
  private final String uid = UUID.randomUUID().toString();
  private final Authority authority = Authority.create();
  private final BlockingQueue<Work> inbox = new LinkedBlockingQueue<>();
  private final Map<Integer, Process> agents = new HashMap<>();
  private final CountDownLatch finished = new CountDownLatch(1);

  /** Something to do on the manager's own thread. */
  private sealed interface Work {
    record Reported(ToManager.Report report) implements Work {}

    record AgentEnded(int number) implements Work {}

    record StoreEnded() implements Work {}

    record CoordinatorEnded() implements Work {}

    record Failed(Outcome cause) implements Work {}
  }

  public LocalManager(LocalJob job, Function<Program, List<String>> commands) {
    this.job = job;
    plan = job.plan();
    this.commands = commands;
  }

  public static void checkFits(JobPlan plan) {
    if (plan.mostWorkers() > MOST_WORKERS) {
      throw new IllegalArgumentException(
          "a local run has at most "
              + MOST_WORKERS
              + " workers, spares included; use more slots instead");
    }
  }

  /** Runs the job to its end, and returns its exit code. */
  public int run(LocalJob.Visitor visitor) throws IOException, InterruptedException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Path scratch = Files.createTempDirectory(Path.of("/dev/shm"), "anole-");
    // Files may be large, so they go on a disk.
    Path files = plan.workflow().usesFiles() ? Files.createTempDirectory("anole-") : scratch;
    List<Process> store = new ArrayList<>();
    boolean fetching = false;
    Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt));
    try (FrontDesk desk =
        new FrontDesk(
            authority.issue(Identity.MANAGER), new InetSocketAddress(loopback, 0), new OneJob())) {
      Endpoint address = new Endpoint(loopback.getHostAddress(), desk.port());
      Processes processes = new Processes(job, commands, address, scratch, files);
      if (plan.workflow().needsStore()) {
        store.add(processes.startStore(authority.issue(new Identity(Identity.Role.STORE, uid))));
        whenEnded(store.getFirst(), new Work.StoreEnded());
      }
      fetching = plan.workflow().outputs().isPresent();
      int exitCode = supervise(desk, processes, visitor);
      visitor.ended(processes.doors());
      fetching = false;
      return exitCode;
    } finally {
      store.forEach(Process::destroy);
      for (Process agent : agents.values()) {
        agent.getOutputStream().close(); // Cuts its tether.
      }
      for (Process agent : agents.values()) {
        if (!agent.waitFor(LONGEST_AGENT_EXIT.toSeconds(), TimeUnit.SECONDS)) {
          agent.destroyForcibly();
        }
      }
      Folders.delete(scratch);
      if (fetching) {
        System.err.println(
            "anole: the job's output files are still in " + files.resolve("store/output"));
      } else {
        Folders.delete(files);
      }
      finished.countDown();
    }
  }

  private int supervise(FrontDesk desk, Processes processes, LocalJob.Visitor visitor)
      throws IOException, InterruptedException {
    Process coordinator =
        processes.startCoordinator(authority.issue(new Identity(Identity.Role.COORDINATOR, uid)));
    whenEnded(coordinator, new Work.CoordinatorEnded());
    Credential workerCredential = authority.issue(new Identity(Identity.Role.WORKER, uid));
    List<Grant> wanted = plan.firstGrants();
    Optional<Outcome> outcome = Optional.empty();
    Optional<Outcome> failure = Optional.empty();
    Thread.ofPlatform().daemon().name("visitor").start(() -> visit(visitor, processes.doors()));
    while (true) {
      for (Grant grant : wanted) {
        if (!agents.containsKey(grant.number())) {
          Process agent =
              processes.startAgent(grant.number(), workerCredential, desk.endpoint(uid));
          agents.put(grant.number(), agent);
          whenEnded(agent, new Work.AgentEnded(grant.number()));
        }
      }
      switch (inbox.take()) {
        case Work.Reported(ToManager.Report report) -> {
          wanted = report.workers();
          outcome = report.ledger().outcome();
          killLost(report);
          desk.tell(uid, new FromManager.Committed(report.sequence()));
        }
        case Work.AgentEnded ended -> {}
        case Work.StoreEnded ended -> {
          coordinator.destroy();
          throw new IOException("the job's store has ended before the job did");
        }

        case Work.Failed(Outcome cause) -> failure = failure.or(() -> Optional.of(cause));
        case Work.CoordinatorEnded ended -> {
          return outcome
              .orElseThrow(
                  () ->
                      new IOException(
                          "the coordinator ended with code "
                              + coordinator.exitValue()
                              + " before the job did"))
              .exitCode();
        }
      }
      // Repeated after every report, since the coordinator may not have been connected before.
      failure.ifPresent(cause -> desk.tell(uid, new FromManager.Cancel(cause)));
      for (Grant grant : wanted) {
        Process agent = agents.get(grant.number());
        if (agent != null && !agent.isAlive()) {
          desk.tell(
              uid,
              new FromManager.WorkerGone(
                  grant.number(), Fate.EXITED, "its agent ended with code " + agent.exitValue()));
        }
      }
    }
  }

  private void visit(LocalJob.Visitor visitor, LocalJob.Doors doors) {
    try {
      visitor.started(doors);
    } catch (IOException | InterruptedException | RuntimeException e) {
      inbox.add(failure(Outcome.GENERAL_FAILURE, "SandboxFailed", Trouble.describe(e)));
    }
  }

  private static Work failure(int exitCode, String reason, String message) {
    return new Work.Failed(new Outcome(exitCode, reason, message));
  }

  /** A worker that was let go ends by itself; one that was lost may be frozen. */
  private void killLost(ToManager.Report report) {
    Set<String> lost =
        report.ledger().losses().stream().map(Ledger.Loss::worker).collect(Collectors.toSet());
    agents.forEach(
        (number, agent) -> {
          if (lost.contains(plan.workerName(number))) {
            agent.destroyForcibly();
          }
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Adding to the inbox cannot fail.
  private void whenEnded(Process process, Work work) {
    process.onExit().thenRun(() -> inbox.add(work));
  }

  /** Runs on Ctrl-C or SIGTERM: gives the job time to stop its ranks and print their last words. */
  private void interrupt() {
    inbox.add(failure(INTERRUPTED_EXIT_CODE, "Interrupted", "it was interrupted"));
    try {
      if (!finished.await(LONGEST_SHUTDOWN.toSeconds(), TimeUnit.SECONDS)) {
        System.err.println("anole: the job is slow to stop, and is killed");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private final class OneJob implements FrontDesk.Jobs {
    @Override
    public OptionalInt mostWorkers(String job) {
      return OptionalInt.of(plan.mostWorkers());
    }

    @Override
    public Optional<FromManager.Assignment> assign(String job, int epoch) {
      return Optional.of(
          new FromManager.Assignment(plan, Ledger.opening(plan), plan.firstGrants()));
    }

    @Override
    public void reported(String job, int epoch, ToManager.Report report) {
      inbox.add(new Work.Reported(report));
    }
  }
}
