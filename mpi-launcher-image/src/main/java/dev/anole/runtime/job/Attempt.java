package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.model.ExitStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One start of the job's ranks. It applies the recovery policy, and ends in a verdict. */
final class Attempt implements Step.Policy {
  /** A program that has not entered MPI_Init by then may never do so, and counts as running. */
  private static final long PRELUDE_MILLIS = 1000;

  /** How an attempt ends. */
  sealed interface Verdict {
    record End(Outcome outcome) implements Verdict {}

    record Restart(String why) implements Verdict {}
  }

  private final Context job;
  private final Step step;
  private final Healing healing;
  private final Grace grace;
  private final Stall stall;
  private final ErrorFlood flood = new ErrorFlood();
  private final List<Worker> killedOn = new ArrayList<>();
  private final long startedAt;
  private @Nullable Verdict verdict;
  private @Nullable Outcome fault;
  private boolean faultIsAbort;
  private boolean anyAborted;
  private boolean underWay;
  private boolean ending;
  private int worldsAtLastFailure;

  private Attempt(Context job, Function<Step.Policy, Step> steps) {
    this.job = job;
    startedAt = job.now();
    step = steps.apply(this);
    healing = new Healing(job, step);
    grace = new Grace(job);
    stall = new Stall(job, step);
  }

  static Attempt start(Context job, int step, Placement.Layout layout) {
    return new Attempt(job, policy -> Step.launch(job, step, layout, policy));
  }

  /** Goes on with the attempt in the chronicle, whose workers {@code hosts} finds by number. */
  static Attempt recall(Context job, IntFunction<Worker> hosts) {
    Attempt attempt = new Attempt(job, policy -> Step.recall(job, hosts, policy));
    job.rollCall().call();
    return attempt;
  }

  Step step() {
    return step;
  }

  Duration age() {
    return Duration.ofMillis(job.now() - startedAt);
  }

  /** Whether idle workers may be about to get ranks. */
  boolean expectsToSpawn() {
    return step.isWaitingForWorkers() || healing.isUnderWay() || job.roster().anyEvicted();
  }

  /** Warns the ranks that all of them are to stop. Returns whether their time is up. */
  boolean prepareToEnd(String why) {
    if (!ending) {
      ending = true;
      grace.warn(why);
    }
    return !isActingOnWarning();
  }

  void workerLost(Worker worker, String description) {
    List<Rank> ranks = step.ranksOn(worker);
    step.workerLeft(worker);
    healing.excuseCrash();
    grace.workerLost(worker);
    // What ends a worker may end its ranks a moment sooner.
    int killedFirst = Collections.frequency(killedOn, worker);
    job.books().countLostRanks(killedFirst);
    if (!ranks.isEmpty() || killedFirst > 0 || (worker.hasWorked && grace.hasInterrupted())) {
      if (isNewFailure()) {
        job.failures().countLoss(worker, description);
      }
      boolean silent = worker.standing == Worker.Standing.CONDEMNED;
      lose(
          ranks,
          description,
          Optional.empty(),
          job.now() - (silent ? worker.silence.millis(job.now()) : 0));
    }
  }

  /** Ranks that wait for a slow reader of their output have not stalled. */
  void heldBack() {
    stall.sign();
  }

  void printed(Event.Output output) {
    stall.sign();
    if (job.plan().recovery() == Recovery.SPAWN
        && step.hasLostRanks()
        && flood.shows(output, job.now())) {
      decide(
          new Verdict.Restart(
              "Open MPI is stuck in " + output.rank() + ", and repeats an error without end"));
    }
  }

  @Override
  public void finished() {
    grace.explainsAnExit();
  }

  @Override
  public void killed(Rank rank, ExitStatus status) {
    if (job.plan().recovery() != Recovery.SPAWN || status.outOfMemory() || grace.explainsAnExit()) {
      killedOn.add(rank.worker);
      step.fail(rank, status);
      return;
    }
    Outcome death = Step.faultOf(rank, status);
    job.books().warn("RankLost", death.message(), List.of(rank.worker.seat(rank.name().label())));
    if (isNewFailure()) {
      job.failures().count(death.message(), Outcome.GENERAL_FAILURE);
    }
    lose(
        List.of(rank),
        death.message(),
        status.crashed() ? Optional.of(death) : Optional.empty(),
        job.now());
  }

  @Override
  public void faulted(Outcome newFault) {
    grace.explainsAnExit();
    if (fault == null) {
      job.rollCall().call();
    }
    // A rank's end can be reported after the abort that it has caused in a peer.
    if (fault == null || faultIsAbort || (isRootCause(newFault) && !isRootCause(fault))) {
      fault = newFault;
      faultIsAbort = false;
    }
  }

  @Override
  public void aborted(Outcome newFault) {
    if (fault == null || (isRootCause(newFault) && !isRootCause(fault))) {
      faulted(newFault);
      faultIsAbort = !isRootCause(newFault);
    }
    anyAborted = true;
  }

  /** No rank fails like this because a peer has. */
  private boolean isRootCause(Outcome error) {
    return error.isOutOfMemory() || isRetried(error);
  }

  private boolean isRetried(Outcome error) {
    return job.plan().limits().retries(error.exitCode());
  }

  @Override
  public void cannotRun(Outcome problem) {
    decide(new Verdict.End(problem));
  }

  @Override
  public void spawnCompleted(World children) {
    if (fault == null) {
      healing.spawnCompleted(children);
    }
  }

  /** Returns the verdict once there is one; nothing more may then be asked of this attempt. */
  Optional<Verdict> settle() {
    if (verdict == null) {
      seeOffEvicted();
    }
    if (verdict == null && !job.rollCall().isOpen() && !isActingOnWarning()) {
      judge();
    }
    if (verdict == null) {
      step.settle();
      checkUnderWay();
      stall.check(expectsToSpawn() || grace.holds() || job.rollCall().isOpen(), this::fail);
    }
    return Optional.ofNullable(verdict);
  }

  /** Picks the moment for evicted workers to go: after the grace, and outside a repair. */
  private void seeOffEvicted() {
    List<Worker> evicted = job.roster().evicted();
    for (Worker worker : evicted) {
      if (worker.busySlots > 0 && !worker.hasStandIn) {
        worker.hasStandIn = true;
        grace.warn(worker + " is being taken away");
        if (job.plan().recovery() != Recovery.NONE && !ending) {
          job.roster().enlistStandIns(worker.pool, 1);
        }
      }
      boolean canWait =
          job.now() - worker.evictedAt
              < job.plan().limits().grace().toMillis() + Healing.FRAGILE_MILLIS;
      if (!worker.hasStandIn || !canWait || !(isActingOnWarning() || healing.isFragile())) {
        job.roster().release(worker);
      }
    }

    if (!ending && evicted.isEmpty()) {
      grace.close();
    }
    grace.forgetOnceOver(healing.isUnderWay());
  }

  /** An aborting rank waits to be killed, so it will not exit by itself. */
  private boolean isActingOnWarning() {
    return grace.holds() && !step.isOver() && !anyAborted;
  }

  /** A job is not called running while a loss would still catch all its ranks in MPI_Init. */
  private void checkUnderWay() {
    if (!underWay
        && (step.isWiredUp() || (age().toMillis() >= PRELUDE_MILLIS && !step.usesMpi()))) {
      underWay = true;
      if (!healing.isUnderWay()) {
        job.books().enter(Phase.RUNNING);
      }
    }
  }

  /** Losses within one repair, with no new world between them, are one failure. */
  private boolean isNewFailure() {
    boolean isNew =
        (job.plan().recovery() == Recovery.SPAWN && !healing.isUnderWay())
            || step.launchedWorlds() != worldsAtLastFailure;
    worldsAtLastFailure = step.launchedWorlds();
    return isNew;
  }

  private void lose(List<Rank> ranks, String description, Optional<Outcome> crash, long diedAt) {
    job.books().countLostRanks(ranks.size());
    if (job.plan().recovery() == Recovery.SPAWN) {
      healing.lose(crash, diedAt);
    } else if (job.plan().recovery() == Recovery.RESTART || ending) {
      decide(new Verdict.Restart("a worker was lost"));
    } else {
      decide(new Verdict.End(new Outcome(Outcome.GENERAL_FAILURE, "WorkerLost", description)));
    }
    step.mourn(ranks);
  }

  /** Every worker has answered or been lost, so nothing can still explain what has happened. */
  private void judge() {
    if (fault != null && fault.isOutOfMemory()) {
      fail(fault);
    } else if (grace.hasInterrupted()) {
      // An evicted worker's loss is what decides, and is recorded.
      if (!job.roster().anyEvicted()) {
        decide(new Verdict.Restart("the program stopped after its warning"));
      }
    } else if (fault != null && healing.isUnderWay()) {
      giveUpRepair("the program did not heal: " + fault.message());
    } else if (fault != null) {
      fail(fault);
    } else if (step.isOver() && !step.anyFinished()) {
      giveUpRepair("no rank is left");
    } else {
      healing.judge().ifPresent(this::giveUpRepair);
      if (step.isOver()) {
        decide(new Verdict.End(new Outcome(0, "Completed", "every rank has finished")));
      }
    }
  }

  private void giveUpRepair(String why) {
    healing.crash().ifPresentOrElse(this::fail, () -> decide(new Verdict.Restart(why)));
  }

  /** The program's own error. */
  private void fail(Outcome error) {
    if (verdict != null || !isRetried(error)) {
      decide(new Verdict.End(error));
      return;
    }
    if (!healing.isUnderWay()) {
      job.failures().count(error.message(), error.exitCode());
    }
    decide(new Verdict.Restart(error.message() + ", which restartOn lists"));
  }

  private void decide(Verdict first) {
    if (verdict == null) {
      verdict = first;
    }
  }
}
