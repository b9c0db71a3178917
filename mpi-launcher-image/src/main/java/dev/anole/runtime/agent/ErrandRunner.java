package dev.anole.runtime.agent;

import static java.util.stream.Collectors.joining;

import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.FromScript;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Stock;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.Inlet;
import dev.anole.runtime.os.Launch;
import dev.anole.runtime.os.Signal;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a job's hooks and its script on this worker, one at a time. For the agent's main thread. */
final class ErrandRunner {
  private final JobPlan plan;
  private final Workspace workspace;
  private final Environment base;
  private final Ranks processes;
  private final StandardInput input;
  private final RankServices services;
  private final Executor mainThread;
  private final Path socket;
  private final ScriptDesk desk;
  private long latestId;
  private @Nullable Errand current;
  private @Nullable ExitStatus exit;

  ErrandRunner(
      JobPlan plan,
      Workspace workspace,
      Environment base,
      Ranks processes,
      StandardInput input,
      RankServices services,
      Executor mainThread,
      Path scratch) {
    this.plan = plan;
    this.workspace = workspace;
    this.base = base;
    this.processes = processes;
    this.input = input;
    this.services = services;
    this.mainThread = mainThread;
    socket = scratch.resolve("script");
    desk = new ScriptDesk(workspace, services::tell);
  }

  ScriptDesk desk() {
    return desk;
  }

  void run(Chore.Run order) {
    Errand errand = order.errand();
    if (errand.id() <= latestId) {
      return;
    }
    stop();
    latestId = errand.id();
    current = errand;
    report(errand, Optional.empty(), "");
    if (errand.kind() != Errand.Kind.POST) {
      start(order);
      return;
    }
    Daemons.start(
        "gatherer",
        () -> {
          for (String problem :
              workspace.gatherOutput(order.peers().subList(1, order.peers().size()))) {
            services.printError(RankId.ERRAND, Bytes.of("anole: " + problem + "\n"));
          }
          mainThread.execute(() -> start(order));
        });
  }

  /** Stops the running errand unless it is this one. */
  void keepOnly(Optional<Errand> wanted) {
    if (!Optional.ofNullable(current).equals(wanted)) {
      stop();
    }
  }

  /** As {@link #keepOnly} none, and none will be started. */
  void stopForGood() {
    latestId = Long.MAX_VALUE;
    stop();
  }

  private void stop() {
    current = null;
    exit = null;
    desk.close();
    processes.stop(_ -> true, Signal.KILL);
  }

  private void start(Chore.Run order) {
    Errand errand = order.errand();
    if (!errand.equals(current)) {
      return;
    }
    try {
      Environment environment = environment(order);
      boolean reads = errand.kind() == Errand.Kind.SCRIPT && plan.workflow().attended();
      desk.listen(socket);
      Launch launch =
          new Launch(
              command(errand.kind()),
              environment,
              workspace.workingDirectory().toString(),
              reads ? input.open(errand.id()) : Inlet.EMPTY,
              -1,
              false);
      // The script may call before its start has returned.
      synchronized (desk) {
        desk.open(
            errand,
            processes.start(RankId.ERRAND, launch, input::isTyped),
            environment,
            order.peers());
      }
    } catch (IOException e) {
      current = null;
      report(errand, Optional.of(new ExitStatus(Hosting.exitCodeFor(e), 0)), Trouble.describe(e));
    }
  }

  private List<String> command(Errand.Kind kind) throws IOException {
    String text = kind.textIn(plan.workflow()).orElseThrow().replace("\r\n", "\n");
    Path file = workspace.root().resolve(kind.words().replace(' ', '-'));
    Files.writeString(file, text);
    if (text.startsWith("#!")) {
      // As the kernel would, which cannot if the volume is mounted noexec.
      String[] interpreter =
          text.lines().findFirst().orElseThrow().substring(2).strip().split("\\s+", 2);
      return Stream.concat(Stream.of(interpreter), Stream.of(file.toString())).toList();
    }
    // Without -e, a failed step that is not the last command would pass for success.
    return List.of(
        Files.isExecutable(Path.of("/bin/bash")) ? "/bin/bash" : "/bin/sh", "-e", file.toString());
  }

  private Environment environment(Chore.Run order) {
    Environment environment = base.copy();
    environment.set(
        "PATH", Settings.tools() + ":" + base.get("PATH").orElse("/usr/local/bin:/usr/bin:/bin"));
    environment.set("I2G_MPI_START", Settings.tools() + "/mpi-start");
    environment.set(
        "ANOLE_HOSTS",
        order.peers().stream().map(peer -> peer.name() + ":" + peer.slots()).collect(joining(",")));
    environment.set("ANOLE_RANKS", plan.ranks());
    environment.set("ANOLE_RESTARTS", Math.max(0, order.attempt() - 1));
    environment.set(FromScript.SOCKET_VARIABLE, socket);
    if (order.errand().kind() == Errand.Kind.POST) {
      environment.set("ANOLE_EXIT_CODE", order.exitCode());
    }
    return environment;
  }

  void exited(ExitStatus status) {
    exit = status;
  }

  /** An errand's end is told after the last of its output. */
  void settle() {
    Errand ended = current;
    ExitStatus status = exit;
    if (ended == null || status == null || !processes.isIdle()) {
      return;
    }
    stop();
    if (ended.kind() == Errand.Kind.PRE && status.shellCode() == 0) {
      Daemons.start(
          "snapshot",
          () ->
              report(ended, Optional.of(status), workspace.snapshot(Stock.preparedBy(ended.id()))));
    } else {
      report(ended, Optional.of(status), "");
    }
  }

  private void report(Errand errand, Optional<ExitStatus> status, String problem) {
    workspace.situations().errand(new Errand.State(errand.id(), status, problem, Optional.empty()));
  }
}
