package dev.anole.runtime.job;

import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.StepSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Chooses a worker for each rank of a new world. */
final class Placement {
  private Placement() {}

  /** A first world: its programs, and a worker for each rank. */
  record Layout(List<App> apps, List<Worker> workers) {}

  /** Every pool must have its starting workers ready. */
  static Layout ofPools(JobPlan plan, Roster roster) {
    List<App> apps = new ArrayList<>();
    List<Worker> placement = new ArrayList<>();
    for (Pool pool : plan.pools()) {
      int size = Math.min(plan.ranks() - placement.size(), pool.workers() * pool.slots());
      apps.add(new App(pool.command(), List.of(), List.of(), "", size));
      placement.addAll(
          bySlot(roster.working(pool).stream().filter(Worker::isReady).toList(), size));
    }
    return new Layout(apps, placement);
  }

  /**
   * For a script's step, with rank 0 on the script's own worker.
   *
   * @throws IllegalArgumentException with a message for the user, if it does not fit
   */
  static Layout ofStep(StepSpec step, JobPlan plan, Roster roster, Worker first) {
    Pool pool = first.pool;
    List<Worker> workers =
        Stream.concat(Stream.of(first), roster.working(pool).stream().filter(Worker::isReady))
            .distinct()
            .limit(pool.workers())
            .toList();
    long named = step.apps().stream().mapToLong(App::size).sum();
    long all = step.perWorker() > 0 ? (long) step.perWorker() * workers.size() : plan.ranks();
    long open = step.apps().stream().filter(app -> app.size() == 0).count();
    long ranks = open > 0 ? all : named;
    if (step.apps().isEmpty() || open > 1 || named + open > ranks) {
      throw new IllegalArgumentException("give each program its number of ranks with -np");
    }
    long each =
        step.perWorker() > 0
            ? step.perWorker()
            : step.oversubscribe()
                ? Math.max(pool.slots(), Math.ceilDiv(ranks, workers.size()))
                : pool.slots();
    int most = step.oversubscribe() ? Pool.MOST_SLOTS : pool.slots();
    if (ranks > each * workers.size() || Math.min(each, ranks) > most) {
      throw new IllegalArgumentException(
          Words.count(ranks, "rank")
              + " do not fit"
              + (step.perWorker() > 0 ? " at " + each + " per worker" : "")
              + ": the job has "
              + Words.count(workers.size(), "worker")
              + " of "
              + Words.count(pool.slots(), "slot")
              + (step.oversubscribe() ? "" : "; ask for more, or use --oversubscribe"));
    }
    List<Worker> placement = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      placement.add(workers.get(step.roundRobin() ? rank % workers.size() : rank / (int) each));
    }
    // Ranks that share a core must yield it while they wait.
    List<String> settings =
        each > pool.slots() ? List.of("OMPI_MCA_mpi_yield_when_idle=1") : List.of();
    List<App> apps =
        step.apps().stream()
            .map(
                app ->
                    new App(
                        app.command(),
                        Stream.concat(settings.stream(), app.environment().stream()).toList(),
                        app.presets(),
                        app.directory(),
                        app.size() > 0 ? app.size() : (int) (ranks - named)))
            .toList();
    return new Layout(apps, placement);
  }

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
