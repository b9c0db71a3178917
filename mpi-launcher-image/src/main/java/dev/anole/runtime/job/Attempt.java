package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.model.ExitStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One start of the job's ranks. It applies the recovery policy, and ends in a verdict. */
final class Attempt implements Step.Policy {
  /** A program merges its communicators just after the spawn, and is as fragile then as in it. */
  private static final long MERGE_MILLIS = 1000;

  /** A program that has not entered MPI_Init by then may never do so, and counts as running. */
  private static final long PRELUDE_MILLIS = 1000;

  /** How an attempt ends. */
  sealed interface Verdict {
    record End(Outcome outcome) implements Verdict {}

    record Restart(String why) implements Verdict {}
  }

  /** Under {@code Spawn}: from a loss until the program has replaced its ranks. */
  private static final class Repair {
    /** What fails the job if the repair does: a crash is the program's own error. */
    Optional<Outcome> crash;

    long lastLossAt;
    int worldsAtFirstLoss;

    /** Whether a further loss has hit it, after which Open MPI can hang, and no spawn followed. */
    boolean broken;

    /** Whether the latest loss is known to have reached a rank that can act on it. */
    boolean delivered;

    Repair(Optional<Outcome> crash) {
      this.crash = crash;
    }
  }

  private final Context job;
  private final Step step;
  private final List<Worker> killedOn = new ArrayList<>();
  private @Nullable Verdict verdict;
  private @Nullable Outcome fault;
  private boolean faultIsAbort;
  private @Nullable Repair repair;
  private final long startedAt;
  private boolean underWay;
  private long fragileUntil;
  private int worldsAtLastFailure;

  Attempt(Context job) {
    this.job = job;
    startedAt = job.now();
    step = new Step(job, job.books().beginAttempt(), 1, this);
  }

  Step step() {
    return step;
  }

  void workerLost(Worker worker, String description) {
    List<Rank> ranks = step.ranksOn(worker);
    if (repair != null && !repair.delivered) {
      repair.crash =
          Optional.empty(); // The peers of a dead worker often crash before its loss is known.
    }
    // What ends a worker may end its ranks a moment sooner.
    int killedFirst = Collections.frequency(killedOn, worker);
    job.books().countLostRanks(killedFirst);
    if (!ranks.isEmpty() || killedFirst > 0) {
      lose(ranks, description, Optional.empty());
    }
  }

  @Override
  public void killed(Rank rank, ExitStatus status) {
    if (job.plan().recovery() != Recovery.SPAWN) {
      killedOn.add(rank.worker);
      step.fail(rank, status);
      return;
    }
    Outcome death = Step.faultOf(rank, status);
    job.books().warn("RankLost", death.message());
    lose(List.of(rank), death.message(), status.crashed() ? Optional.of(death) : Optional.empty());
  }

  @Override
  public void faulted(Outcome newFault) {
    if (fault == null) {
      job.rollCall().call();
    }
    // A rank's end can be reported after the abort that it has caused in a peer.
    if (fault == null || faultIsAbort) {
      fault = newFault;
      faultIsAbort = false;
    }
  }

  @Override
  public void aborted(Outcome newFault) {
    if (fault == null) {
      faulted(newFault);
      faultIsAbort = true;
    }
  }

  @Override
  public void spawnRequested() {
    if (repair != null) {
      repair.broken = false;
    }
  }

  @Override
  public void spawnCompleted() {
    if (repair != null
        && !repair.broken
        && fault == null
        && step.launchedWorlds() > repair.worldsAtFirstLoss) {
      long millis = job.now() - repair.lastLossAt;
      job.books()
          .announce("Healed", "the program spawned new ranks, " + millis + " ms after the loss");
      job.books().enter(Phase.RUNNING);
      repair = null;
      fragileUntil = job.now() + MERGE_MILLIS;
    }
  }

  /** Returns the verdict once there is one; nothing more may then be asked of this attempt. */
  Optional<Verdict> settle() {
    if (verdict == null && !job.rollCall().isOpen()) {
      judge();
    }
    if (verdict == null) {
      step.settle();
      checkUnderWay();
    }
    return Optional.ofNullable(verdict);
  }

  /** A job is not called running while a loss would still catch all its ranks in MPI_Init. */
  private void checkUnderWay() {
    if (!underWay
        && (step.isWiredUp() || (job.now() - startedAt >= PRELUDE_MILLIS && !step.usesMpi()))) {
      underWay = true;
      if (repair == null) {
        job.books().enter(Phase.RUNNING);
      }
    }
  }

  private void lose(List<Rank> ranks, String description, Optional<Outcome> crash) {
    job.books().countLostRanks(ranks.size());
    step.mourn(ranks);
    // Losses with no new world between them came together, and are one failure.
    if (step.launchedWorlds() != worldsAtLastFailure) {
      worldsAtLastFailure = step.launchedWorlds();
      FailureLimit.count(job, description).ifPresent(outcome -> decide(new Verdict.End(outcome)));
    }
    switch (job.plan().recovery()) {
      case NONE ->
          decide(new Verdict.End(new Outcome(Outcome.GENERAL_FAILURE, "WorkerLost", description)));
      case RESTART -> decide(new Verdict.Restart("a worker was lost"));
      case SPAWN -> awaitRepair(crash);
    }
  }

  private void awaitRepair(Optional<Outcome> crash) {
    if (repair == null) {
      boolean hitsMerge = job.now() < fragileUntil;
      repair = new Repair(hitsMerge ? Optional.empty() : crash);
      repair.worldsAtFirstLoss = step.launchedWorlds();
      repair.broken = hitsMerge;
    } else if (step.launchedWorlds() != repair.worldsAtFirstLoss) {
      repair.broken = true;
    }
    repair.lastLossAt = job.now();
    repair.delivered = false;
    job.books().enter(Phase.RECOVERING);
    job.rollCall().call();
  }

  /** Every worker has answered or been lost, so nothing can still explain what has happened. */
  private void judge() {
    if (repair != null) {
      judgeRepair(repair);
    }
    if (fault != null) {
      decide(new Verdict.End(fault));
    } else if (step.isOver() && step.anyFinished()) {
      decide(new Verdict.End(new Outcome(0, "Completed", "every rank has finished")));
    } else if (step.isOver()) {
      decide(new Verdict.Restart("no rank is left"));
    }
  }

  private void judgeRepair(Repair current) {
    Duration timeout = job.plan().limits().recoveryTimeout();
    boolean overdue = job.now() - current.lastLossAt >= timeout.toMillis();
    if (fault != null) {
      giveUp(current, "the program did not heal: " + fault.message());
    } else if (!current.delivered && !step.hasListener()) {
      giveUp(current, "no rank was between MPI_Init and MPI_Finalize to hear of the loss");
    } else if (overdue && current.broken) {
      giveUp(
          current,
          "a second loss broke the repair, and no new spawn came within recoveryTimeout ("
              + Words.duration(timeout)
              + ")");
    } else if (overdue && !step.isWaitingForWorkers()) {
      job.books().announce("CarriedOn", "the program carries on without the lost ranks");
      job.books().enter(Phase.RUNNING);
      repair = null;
    }
    current.delivered = true;
  }

  private void giveUp(Repair failed, String why) {
    decide(failed.crash.<Verdict>map(Verdict.End::new).orElse(new Verdict.Restart(why)));
  }

  private void decide(Verdict first) {
    if (verdict == null) {
      verdict = first;
    }
  }
}
