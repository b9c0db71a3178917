package dev.anole.runtime.agent;

import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.os.Child;
import dev.anole.runtime.os.Launch;
import dev.anole.runtime.os.Lifeline;
import dev.anole.runtime.os.Reaper;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Starts all of a worker's children, and tells their owners when they end. */
final class Nursery {
  private final Reaper reaper = new Reaper();
  private final Lifeline lifeline = new Lifeline();
  private final Map<Integer, Consumer<ExitStatus>> mourners = new HashMap<>();

  Nursery(Executor mainThread) throws IOException {
    Daemons.start(
        "reaper",
        () ->
            reaper.reap(
                (pid, status) ->
                    mainThread.execute(
                        () -> {
                          Consumer<ExitStatus> mourner = mourners.remove(pid);
                          if (mourner != null) {
                            mourner.accept(status);
                          }
                        })));
  }

  /** For the agent's main thread alone. */
  Child start(Launch launch, BiConsumer<Child, ExitStatus> whenEnded) throws IOException {
    Child child = Child.start(launch, lifeline);
    mourners.put(child.pid(), status -> whenEnded.accept(child, status));
    reaper.childStarted();
    return child;
  }
}
