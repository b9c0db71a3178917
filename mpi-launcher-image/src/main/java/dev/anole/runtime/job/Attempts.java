package dev.anole.runtime.job;

import dev.anole.protocol.door.RankName;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.RankId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts a job's ranks, stops them, and starts them again. */
final class Attempts {
  private final Context job;
  private final Roster roster;
  private final Books books;
  private final BackOff backOff = new BackOff();

  /** Null while no ranks are meant to run. */
  private @Nullable Attempt current;

  /** Outlasts its attempt, whose last output is still to come. */
  private Optional<Step> latestStep = Optional.empty();

  private long earliestStart;
  private Duration latestAge = Duration.ZERO;

  /** Whether the next start is the first or a restart, and not just a script's next step. */
  private boolean beginsAfresh = true;

  Attempts(Context job) {
    this.job = job;
    roster = job.roster();
    books = job.books();
  }

  Optional<Attempt> current() {
    return Optional.ofNullable(current);
  }

  RankName nameOf(RankId id) {
    return latestStep
        .flatMap(step -> step.find(id))
        .map(Rank::name)
        .orElseGet(() -> Rank.nameOf(id, RankName.NOBODY));
  }

  /** Asks for the missing workers. Returns whether all are ready, with no earlier rank running. */
  boolean gather() {
    roster.evicted().forEach(roster::release);
    boolean ready = job.now() >= earliestStart && !job.failures().hangsInTheBalance();
    for (Pool pool : job.plan().pools()) {
      roster.enlist(pool, pool.workers() - roster.working(pool).size());
      ready &= roster.working(pool).stream().filter(Worker::isReady).count() >= pool.workers();
    }
    return ready && areStopped();
  }

  boolean areStopped() {
    return roster.all().stream().noneMatch(Worker::mayHoldOldRanks);
  }

  /** Counts an attempt if one is due, and returns whether it was. */
  boolean begin() {
    roster.all().forEach(worker -> worker.standIn = false);
    boolean due = beginsAfresh;
    if (due) {
      books.beginAttempt();
    }
    beginsAfresh = false;
    return due;
  }

  void start(int step, Placement.Layout layout) {
    boolean afresh = begin();
    adopt(Attempt.start(job, step, layout));
    books.countAllReplaced();
    String ranks = Words.count(layout.workers().size(), "rank");
    List<Timeline.Seat> seats = latestStep.orElseThrow().firstSeats();
    if (!afresh) {
      books.record("StepStarted", "step " + step + " started " + ranks, 0, seats);
    } else if (books.attempt() == 1) {
      books.note("Started", "started " + ranks, seats);
    } else {
      books.announce(
          "Restarted",
          "started " + ranks + " again (restart " + (books.attempt() - 1) + ")",
          seats);
    }
  }

  void adopt(Attempt running) {
    current = running;
    latestStep = Optional.of(running.step());
    beginsAfresh = false;
  }

  /** A script has outlived its coordinator, and its next step belongs to the same attempt. */
  void carryOn() {
    stop();
    beginsAfresh = false;
  }

  /** Returns the running attempt's verdict once it has one. It then runs no longer. */
  Optional<Attempt.Verdict> settle() {
    Attempt running = current;
    if (running == null) {
      return Optional.empty();
    }
    Optional<Attempt.Verdict> verdict = running.settle();
    if (verdict.isPresent()) {
      forget();
    } else if (!running.expectsToSpawn()) {
      roster.releaseIdle(
          worker ->
              job.journal().runsErrand(worker) || worker.saving() == Tidings.Saving.RESULTS_OWED,
          running.step()::workerLeft);
    }
    return verdict;
  }

  /** Its ranks are left to the job's end. */
  void forget() {
    if (current != null) {
      latestAge = current.age();
    }
    current = null;
  }

  /** {@code what} is to start again, after a pause if the last attempts were short. */
  void restart(String what, String why, boolean backsOff) {
    forget();
    Duration pause = backsOff ? backOff.after(latestAge) : Duration.ZERO;
    earliestStart = job.now() + pause.toMillis();
    beginsAfresh = true;
    books.enter(Phase.RECOVERING);
    String when = pause.isZero() ? "" : " in " + Words.duration(pause);
    books.warn("Restarting", "restarting " + what + when + ": " + why);
    stop();
  }

  void stop() {
    forget();
    long version = job.chronicle().clear();
    for (Worker worker : roster.all()) {
      worker.ranksBeingStopped += worker.busySlots;
      worker.busySlots = 0;
      if (worker.hasAgent()) {
        worker.stopRanks(version);
      }
    }
  }
}
