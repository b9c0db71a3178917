package dev.anole.runtime.agent;

import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.os.Child;
import dev.anole.runtime.os.Launch;
import dev.anole.runtime.os.Lifeline;
import dev.anole.runtime.os.MemoryLimits;
import dev.anole.runtime.os.Reaper;
import dev.anole.runtime.os.Signal;
import dev.anole.runtime.os.Strays;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A worker's processes. Only {@link #setPaused} and {@link #halt} are for threads other than the
 * agent's main one.
 */
final class Ranks {
  /** Told on the agent's main thread. */
  interface Watcher {
    /** Not for a rank that was being stopped. */
    void exited(RankId rank, ExitStatus status);

    /** A process has ended, or the last of one's output has been sent. */
    void changed();
  }

  private static final class Running {
    final RankId id;
    final Child child;
    final long earlierMemoryKills;
    boolean stopping;

    Running(RankId id, Child child, long earlierMemoryKills) {
      this.earlierMemoryKills = earlierMemoryKills;
      this.id = id;
      this.child = child;
    }
  }

  private final OutputWindow output;
  private final Executor mainThread;
  private final Watcher watcher;
  private final Reaper reaper = new Reaper();
  private final Lifeline lifeline = new Lifeline();
  private final Map<Integer, Running> byPid = new ConcurrentHashMap<>();
  private final Object pauseLock = new Object();
  private boolean paused;
  private int openOutputs;

  Ranks(OutputWindow output, Executor mainThread, Watcher watcher) throws IOException {
    this.output = output;
    this.mainThread = mainThread;
    this.watcher = watcher;
    Daemons.start(
        "reaper",
        () -> reaper.reap((pid, status) -> mainThread.execute(() -> reaped(pid, status))));
  }

  void start(RankId id, Launch launch) throws IOException {
    long memoryKills = MemoryLimits.outOfMemoryKills();
    Child child = Child.start(launch, lifeline);
    synchronized (pauseLock) {
      byPid.put(child.pid(), new Running(id, child, memoryKills));
      if (paused) {
        child.signal(Signal.STOP);
      }
    }
    reaper.childStarted();
    openOutputs++;
    Daemons.start("output", () -> forwardOutput(id, child));
  }

  void setPaused(boolean pause) {
    synchronized (pauseLock) {
      paused = pause;
      byPid.values().forEach(rank -> rank.child.signal(pause ? Signal.STOP : Signal.CONT));
      Strays.signal(byPid.keySet(), pause ? Signal.STOP : Signal.CONT);
    }
  }

  /** Freezes a rank until it is stopped. For any thread. */
  void halt(RankId id) {
    for (Running rank : byPid.values()) {
      if (rank.id.equals(id)) {
        rank.child.signal(Signal.STOP);
      }
    }
  }

  /** Signals the chosen ranks. Their ends are then the agent's doing, and are not reported. */
  void stop(Predicate<RankId> chosen, Signal signal) {
    List<Running> doomed = byPid.values().stream().filter(rank -> chosen.test(rank.id)).toList();
    synchronized (pauseLock) {
      // All halt before any dies, or one could join the repair of another's death and then die in
      // it.
      doomed.forEach(rank -> rank.child.signal(Signal.STOP));
      for (Running rank : doomed) {
        rank.stopping = true;
        rank.child.signal(paused ? Signal.KILL : signal);
        rank.child.signal(Signal.CONT);
      }
    }
  }

  void signalAll(Signal signal) {
    byPid.values().forEach(rank -> rank.child.signal(signal));
    Strays.signal(byPid.keySet(), signal);
  }

  /** Those that are not being stopped. */
  Stream<RankId> living() {
    return byPid.values().stream().filter(rank -> !rank.stopping).map(rank -> rank.id);
  }

  boolean anyRunning(Predicate<RankId> chosen) {
    return byPid.values().stream().anyMatch(rank -> chosen.test(rank.id));
  }

  /**
   * Once the ranks have ended, kills what they left. Returns whether all is gone, and all output
   * sent.
   */
  boolean sweep() {
    if (byPid.isEmpty() && Reaper.hasChildren()) {
      Strays.signal(Set.of(), Signal.KILL);
      return false;
    }
    return byPid.isEmpty() && openOutputs == 0;
  }

  private void reaped(int pid, ExitStatus status) {
    Running rank = byPid.remove(pid);
    if (rank != null) {
      rank.child.ended();
      if (!rank.stopping) {
        boolean outOfMemory =
            status.wasKilled() && MemoryLimits.outOfMemoryKills() > rank.earlierMemoryKills;
        watcher.exited(rank.id, new ExitStatus(status.code(), status.signal(), outOfMemory));
      }
      watcher.changed();
    }
  }

  private void forwardOutput(RankId id, Child child) throws InterruptedException {
    LineBuffer out = new LineBuffer();
    LineBuffer err = new LineBuffer();
    child
        .output()
        .drainTo((stderr, bytes) -> output.send(id, stderr, (stderr ? err : out).add(bytes)));
    output.send(id, false, out.flush());
    output.send(id, true, err.flush());
    mainThread.execute(
        () -> {
          openOutputs--;
          watcher.changed();
        });
  }
}
