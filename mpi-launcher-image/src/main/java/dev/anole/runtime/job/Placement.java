package dev.anole.runtime.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Chooses a worker for each rank of a new world. */
final class Placement {
  private Placement() {}

  /** As mpirun does by default: fills each worker, in the given order, before the next. */
  static List<Worker> bySlot(List<Worker> workers, int ranks) {
    List<Worker> placement = new ArrayList<>();
    for (Worker worker : workers) {
      int taken = Math.min(worker.freeSlots(), ranks - placement.size());
      placement.addAll(Collections.nCopies(taken, worker));
    }
    return placement;
  }

  /** For a spawn: the emptiest workers first, so that its ranks share as few as they can. */
  static List<Worker> emptiestFirst(List<Worker> workers, int ranks) {
    List<Worker> sorted = new ArrayList<>(workers);
    sorted.sort(Comparator.comparingInt(worker -> -worker.freeSlots()));
    return bySlot(sorted, ranks);
  }

  static int freeSlots(List<Worker> workers) {
    return workers.stream().mapToInt(Worker::freeSlots).sum();
  }
}
