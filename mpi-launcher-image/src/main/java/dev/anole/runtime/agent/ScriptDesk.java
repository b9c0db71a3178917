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
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.Inlet;
import dev.anole.runtime.startup.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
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

  /** A running step. An empty message says that its caller has gone. */
  private record Call(
      Client client, int number, long pid, BlockingQueue<Optional<Chore>> messages) {}

  private final Workspace workspace;
  private final Consumer<Event> coordinator;
  private final Semaphore turn = new Semaphore(1, true);

  /** By worker. A new coordinator sends output again that its predecessor had not confirmed. */
  private final Map<Integer, Long> lastPrinted = new HashMap<>();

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
      call.messages().add(Optional.empty());
    }
  }

  /** A descriptor for rank 0 of the running step. */
  synchronized int stepInput() {
    return call == null ? Inlet.EMPTY : Inlet.of(call.pid());
  }

  synchronized void print(Chore.Print print) {
    if (call == null) {
      confirm(print, false);
    } else {
      call.messages().add(Optional.of(print));
    }
  }

  synchronized void stepEnded(Chore.StepEnded end) {
    if (call != null && call.client().errand.id() == end.errand() && call.number() == end.step()) {
      call.client().peers = end.peers();
      call.messages().add(Optional.of(end));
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
    BlockingQueue<Optional<Chore>> messages = new LinkedBlockingQueue<>();
    Daemons.start(
        "caller",
        () -> {
          try {
            caller.in().read();
          } catch (IOException closed) {
            // Either way the caller has gone.
          }
          messages.add(Optional.empty());
        });
    turn.acquire();
    try {
      Client script;
      synchronized (this) {
        script = client;
      }
      if (script == null || script.errand.kind() != Errand.Kind.SCRIPT) {
        return failure("only a job's script can start ranks, and not its hooks");
      }
      return run(new Call(script, ++script.steps, request.pid(), messages), request.step(), caller);
    } finally {
      turn.release();
    }
  }

  private ToScript.Ended run(Call step, StepSpec spec, Conduit<FromScript, ToScript> caller)
      throws InterruptedException {
    Client script = step.client();
    String problem = workspace.snapshot(Stock.forStep(script.errand.id(), step.number()));
    if (!problem.isEmpty()) {
      return failure(problem);
    }
    List<App> apps =
        spec.apps().stream().map(app -> forAnyWorker(app, script.environment)).toList();
    Errand.Call announced =
        new Errand.Call(
            step.number(),
            new StepSpec(apps, spec.perWorker(), spec.roundRobin(), spec.oversubscribe()),
            !script.process.sharesOutputWith(step.pid()),
            inputOf(step));
    try {
      if (!announce(step, Optional.of(announced))) {
        return failure("the script has been stopped");
      }
      while (true) {
        switch (step.messages().take().orElse(null)) {
          case Chore.Print print -> pass(print, caller);
          case Chore.StepEnded end -> {
            return new ToScript.Ended(end.exitCode(), end.problem());
          }
          case null, default -> {
            return failure("the step has been stopped");
          }
        }
      }
    } finally {
      announce(step, Optional.empty());
      for (Optional<Chore> left : step.messages()) {
        if (left.orElse(null) instanceof Chore.Print print) {
          confirm(print, false);
        }
      }
    }
  }

  /** Returns whether the script is still being served. */
  private synchronized boolean announce(Call step, Optional<Errand.Call> announced) {
    boolean served = step.client().equals(client);
    call = served && announced.isPresent() ? step : null;
    if (served) {
      workspace
          .situations()
          .errand(new Errand.State(step.client().errand.id(), Optional.empty(), "", announced));
    }
    return served;
  }

  private static Errand.Source inputOf(Call step) {
    if (!Inlet.isStream(step.pid())) {
      return Errand.Source.FILE;
    }
    return step.client().process.sharesInputWith(step.pid())
        ? Errand.Source.JOB
        : Errand.Source.PIPE;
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
    try {
      if (output.number() > lastPrinted.getOrDefault(print.worker(), 0L)) {
        caller.send(new ToScript.Output(output.stderr(), output.text()));
        lastPrinted.put(print.worker(), output.number());
      }
      confirm(print, true);
    } catch (IOException gone) {
      confirm(print, false);
    }
  }

  private void confirm(Chore.Print print, boolean written) {
    coordinator.accept(new Tidings.Printed(print.worker(), print.output().number(), written));
  }

  private static ToScript.Ended failure(String problem) {
    return new ToScript.Ended(Outcome.GENERAL_FAILURE, problem);
  }
}
