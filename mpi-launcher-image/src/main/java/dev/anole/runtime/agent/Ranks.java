package dev.anole.runtime.agent;

import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.os.Child;
import dev.anole.runtime.os.Launch;
import dev.anole.runtime.os.MemoryLimits;
import dev.anole.runtime.os.Reaper;
import dev.anole.runtime.os.Signal;
import dev.anole.runtime.os.Strays;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A worker's ranks, or else its hooks and script. Only {@link #setPaused} and {@link #halt} are for
 * threads other than the agent's main one.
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
  private final Nursery nursery;
  private final Map<Integer, Running> byPid = new ConcurrentHashMap<>();
  private final Object pauseLock = new Object();
  private boolean paused;
  private int openOutputs;

  Ranks(OutputWindow output, Nursery nursery, Executor mainThread, Watcher watcher) {
    this.output = output;
    this.nursery = nursery;
    this.mainThread = mainThread;
    this.watcher = watcher;
  }

  /** While {@code prompts} holds, a line that the process leaves unfinished is passed on soon. */
  Child start(RankId id, Launch launch, BooleanSupplier prompts) throws IOException {
    long memoryKills = MemoryLimits.outOfMemoryKills();
    Child child = nursery.start(launch, (ended, status) -> reaped(ended.pid(), status));
    synchronized (pauseLock) {
      byPid.put(child.pid(), new Running(id, child, memoryKills));
      if (paused) {
        child.signal(Signal.STOP);
      }
    }

    openOutputs++;
    Daemons.start("output", () -> forwardOutput(id, child, prompts));
    return child;
  }

  void setPaused(boolean pause) {
    synchronized (pauseLock) {
      paused = pause;
      byPid.values().forEach(rank -> rank.child.signal(pause ? Signal.STOP : Signal.CONT));
      Strays.signal(byPid.keySet(), Set.of(), pause ? Signal.STOP : Signal.CONT);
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

  /** The processes of {@code spared} and all below them do not count as strays. */
  void signalAll(Signal signal, Set<Integer> spared) {
    byPid.values().forEach(rank -> rank.child.signal(signal));
    Strays.signal(byPid.keySet(), spared, signal);
  }

  /** Those that are not being stopped. */
  Stream<RankId> living() {
    return byPid.values().stream().filter(rank -> !rank.stopping).map(rank -> rank.id);
  }

  boolean anyRunning(Predicate<RankId> chosen) {
    return byPid.values().stream().anyMatch(rank -> chosen.test(rank.id));
  }

  /** Whether all have ended, and all their output is sent. */
  boolean isIdle() {
    return byPid.isEmpty() && openOutputs == 0;
  }

  /** Their process ids, each of which is also that of a group. */
  Map<RankId, Integer> pids() {
    Map<RankId, Integer> pids = new HashMap<>();
    byPid.forEach((pid, rank) -> pids.put(rank.id, pid));
    return pids;
  }

  /**
   * Once the ranks have ended, kills what they left, except what is below {@code spared}. Returns
   * whether all is gone, and all output sent.
   */
  boolean sweep(Set<Integer> spared) {
    if (byPid.isEmpty() && Reaper.hasChildren() && Strays.signal(Set.of(), spared, Signal.KILL)) {
      return false;
    }
    return isIdle();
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

  private void forwardOutput(RankId id, Child child, BooleanSupplier prompts)
      throws InterruptedException {
    Lines lines = new Lines(id, output, prompts);
    child.output().drainTo(lines);
    lines.flush();
    mainThread.execute(
        () -> {
          openOutputs--;
          watcher.changed();
        });
  }
}
