package dev.anole.runtime.agent;

import dev.anole.protocol.door.UnixSockets;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromScript;
import dev.anole.runtime.message.Peer;
import dev.anole.runtime.message.Stock;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.message.ToScript;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.StepSpec;
import dev.anole.runtime.os.Child;
import dev.anole.runtime.os.Descriptors;
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.Inlet;
import dev.anole.runtime.startup.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serves what a script or hook asks of its agent. Each caller has a thread of its own; steps take
 * turns. The other methods do not block.
 */
final class ScriptDesk {
  /** A shell sets these for itself. */
  private static final Set<String> NOT_PASSED_ON = Set.of("_", "PWD", "OLDPWD", "SHLVL");

  /** The errand that is being served. */
  private static final class Client {
    final Errand errand;
    final Child process;
    final Environment environment;
    List<Peer> peers;
    int steps;

    Client(Errand errand, Child process, Environment environment, List<Peer> peers) {
      this.errand = errand;
      this.process = process;
      this.environment = environment;
      this.peers = peers;
    }
  }

  /** What a caller's thread is to do. */
  private sealed interface Task {
    record Print(Chore.Print print) implements Task {}

    record Rewind() implements Task {}

    record End(ToScript.Ended answer) implements Task {}
  }

  private static final Task STOPPED = new Task.End(failure("the step has been stopped"));

  /** A call of {@code mpirun}. */
  private static final class Call {
    final Client client;
    final long pid;
    final Errand.Source input;
    final boolean pipesOutput;
    final BlockingQueue<Task> tasks = new LinkedBlockingQueue<>();
    final BlockingQueue<Boolean> rewound = new LinkedBlockingQueue<>();
    Optional<Errand.Call> announced = Optional.empty();

    Call(Client client, long pid) {
      this.client = client;
      this.pid = pid;
      boolean pipesInput = client.process.isOwnPipeOf(pid, 0);
      input =
          pipesInput
              ? Errand.Source.PIPE
              : Descriptors.isStream(pid, 0) ? Errand.Source.JOB : Errand.Source.FILE;
      pipesOutput = client.process.isOwnPipeOf(pid, 1);
    }
  }

  private final Workspace workspace;
  private final Consumer<Event> coordinator;
  private final Semaphore turn = new Semaphore(1, true);

  /** By worker. A new coordinator sends output again that its predecessor had not confirmed. */
  private final Map<Integer, Long> lastPrinted = new HashMap<>();

  private final Set<Call> queued = new HashSet<>();
  private boolean listening;
  private @Nullable Client client;
  private @Nullable Call call;

  ScriptDesk(Workspace workspace, Consumer<Event> coordinator) {
    this.workspace = workspace;
    this.coordinator = coordinator;
  }

  void listen(Path socket) throws IOException {
    if (!listening) {
      UnixSockets.serve(socket, FromScript.WIRE.otherEnd(), this::serve);
      listening = true;
    }
  }

  synchronized void open(Errand errand, Child process, Environment environment, List<Peer> peers) {
    client = new Client(errand, process, environment, peers);
  }

  synchronized void close() {
    client = null;
    if (call != null) {
      call.tasks.add(STOPPED);
    }
  }

  /** The running step's rank 0 starts, for the first time or again. Returns its standard input. */
  synchronized int stepInput() {
    if (call == null) {
      return Inlet.EMPTY;
    }
    call.tasks.add(new Task.Rewind());
    return Inlet.of(call.pid);
  }

  synchronized void print(Chore.Print print) {
    Call step = call;
    if (step == null) {
      confirm(print, false);
      return;
    }
    step.tasks.add(new Task.Print(print));
    Errand.Call announced = step.announced.orElseThrow();
    if (step.pipesOutput && !print.output().stderr() && announced.pipedIn() == 0) {
      announce(step, Optional.of(announced.piped(print.output().rank().world().attempt())));
    }
  }

  synchronized void stepEnded(Chore.StepEnded end) {
    if (call != null
        && call.client.errand.id() == end.errand()
        && call.announced.orElseThrow().number() == end.step()) {
      call.client.peers = end.peers();
      call.tasks.add(new Task.End(new ToScript.Ended(end.exitCode(), end.problem())));
    }
  }

  private void serve(Conduit<FromScript, ToScript> caller, Closeable connection)
      throws IOException, InterruptedException {
    caller.send(
        switch (caller.receive()) {
          case FromScript.Copy copy -> copy(copy);
          case FromScript.Run run -> takeTurn(run, caller);
        });
  }

  private ToScript.Ended copy(FromScript.Copy request) {
    List<Peer> peers;
    synchronized (this) {
      peers = client == null ? List.of() : client.peers;
    }
    try {
      Peer from =
          peers.stream()
              .filter(peer -> peer.name().equals(request.worker()))
              .findFirst()
              .orElseThrow(() -> new IOException("the job has no such worker now"));
      workspace.copy(from, request.file(), request.destination());
      return new ToScript.Ended(0, "");
    } catch (IOException | IllegalArgumentException e) {
      return failure(
          "cannot copy "
              + request.file()
              + " from "
              + request.worker()
              + ": "
              + Trouble.describe(e));
    }
  }

  private ToScript.Ended takeTurn(FromScript.Run request, Conduit<FromScript, ToScript> caller)
      throws InterruptedException {
    Call step;
    synchronized (this) {
      if (client == null || client.errand.kind() != Errand.Kind.SCRIPT) {
        return failure("only a job's script can start ranks, and not its hooks");
      }
      step = new Call(client, request.pid());
      // Each would wait for the other to move the pipe.
      if (queued.stream().anyMatch(other -> feeds(other, step) || feeds(step, other))) {
        return failure("steps run one at a time, so one cannot be piped into another; use a file");
      }
      queued.add(step);
    }
    Daemons.start(
        "caller",
        () -> {
          try {
            while (true) {
              step.rewound.add(caller.in().readBoolean());
            }
          } catch (IOException closed) {
            step.rewound.add(true); // The caller has gone.
          }
          step.tasks.add(STOPPED);
        });
    turn.acquire();
    try {
      return run(step, request.step(), caller);
    } finally {
      turn.release();
    }
  }

  private static boolean feeds(Call writer, Call reader) {
    return writer.pipesOutput && reader.input == Errand.Source.PIPE;
  }

  private ToScript.Ended run(Call step, StepSpec spec, Conduit<FromScript, ToScript> caller)
      throws InterruptedException {
    Client script = step.client;
    int number = ++script.steps;
    try {
      String problem = workspace.snapshot(Stock.forStep(script.errand.id(), number));
      if (!problem.isEmpty()) {
        return failure(problem);
      }
      List<App> apps =
          spec.apps().stream().map(app -> forAnyWorker(app, script.environment)).toList();
      StepSpec portable =
          new StepSpec(apps, spec.perWorker(), spec.roundRobin(), spec.oversubscribe());
      announce(
          step,
          Optional.of(
              new Errand.Call(
                  number, portable, !script.process.sharesOutputWith(step.pid), step.input, 0)));
      boolean doomed = false;
      while (true) {
        switch (step.tasks.take()) {
          case Task.Print(Chore.Print print) -> pass(print, caller);
          case Task.Rewind() -> {
            if (send(new ToScript.Rewind(), caller) && !step.rewound.take()) {
              doomed = true;
              announce(step, step.announced.map(known -> known.piped(1)));
            }
          }
          case Task.End end -> {
            // With rows that are there twice it must not return, but wait for the script's restart.
            if (!doomed || end.equals(STOPPED)) {
              return end.answer();
            }
          }
        }
      }
    } finally {
      announce(step, Optional.empty());
      for (Task left : step.tasks) {
        if (left instanceof Task.Print(Chore.Print print)) {
          confirm(print, false);
        }
      }
    }
  }

  private synchronized void announce(Call step, Optional<Errand.Call> announced) {
    step.announced = announced;
    call = announced.isPresent() ? step : null;
    if (announced.isEmpty()) {
      queued.remove(step);
    }
    if (step.client.equals(client)) {
      workspace
          .situations()
          .errand(new Errand.State(step.client.errand.id(), Optional.empty(), "", announced));
    } else {
      step.tasks.add(STOPPED);
    }
  }

  /** Keeps the variables that the script has set, and frees paths of this worker's folder. */
  private App forAnyWorker(App app, Environment given) {
    List<String> exported =
        app.environment().stream()
            .filter(
                setting ->
                    !given.contains(setting) && !NOT_PASSED_ON.contains(setting.split("=", 2)[0]))
            .toList();
    return new App(
        app.command(), exported, app.presets(), workspace.portable(app.directory()), app.size());
  }

  private void pass(Chore.Print print, Conduit<FromScript, ToScript> caller) {
    Event.Output output = print.output();
    boolean isNew = output.number() > lastPrinted.getOrDefault(print.worker(), 0L);
    lastPrinted.merge(print.worker(), output.number(), Math::max);
    confirm(print, !isNew || send(new ToScript.Output(output.stderr(), output.text()), caller));
  }

  /** Returns false if the caller has gone. */
  private static boolean send(ToScript message, Conduit<FromScript, ToScript> caller) {
    try {
      caller.send(message);
      return true;
    } catch (IOException gone) {
      return false;
    }
  }

  private void confirm(Chore.Print print, boolean written) {
    coordinator.accept(new Tidings.Printed(print.worker(), print.output().number(), written));
  }

  private static ToScript.Ended failure(String problem) {
    return new ToScript.Ended(Outcome.GENERAL_FAILURE, problem);
  }
}
