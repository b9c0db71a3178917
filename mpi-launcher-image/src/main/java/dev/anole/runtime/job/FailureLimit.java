package dev.anole.runtime.job;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger.Outcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Keeps a job from recovering for ever, yet does not hold preemptions against it. */
final class FailureLimit {
  /** A loss that the manager may still call a preemption. */
  private record Doubtful(int worker, String description, long countsAt) {}

  private final int limit;
  private final Books books;
  private final Surroundings outside;
  private final Deque<Doubtful> doubtful = new ArrayDeque<>();
  private int firstUncountedStart;
  private Optional<Outcome> exceeded = Optional.empty();

  FailureLimit(int limit, Books books, Surroundings outside) {
    this.limit = limit;
    this.books = books;
    this.outside = outside;
  }

  /** The job ends with {@code exitCode} if this failure is one too many. */
  void count(String description, int exitCode) {
    if (books.countFailure(description) > limit && exceeded.isEmpty()) {
      String message =
          "more failures in a row than failureLimit (" + limit + "); the last: " + description;
      exceeded = Optional.of(new Outcome(exitCode, "FailureLimitExceeded", message));
    }
  }

  void countLoss(Worker lost, String description) {
    if (lost.blameless) {
      return;
    }
    if (lost.evicted || !lost.hasWorked) {
      long countsAt = outside.now() + FromManager.Preempted.PATIENCE.toMillis();
      doubtful.add(new Doubtful(lost.number, description, countsAt));
    } else {
      count(description, Outcome.GENERAL_FAILURE);
    }
  }

  /** Workers that were waiting to start at the same time are one failure. */
  void countFailedStart(Worker lost, String description) {
    if (lost.number >= firstUncountedStart && !lost.blameless) {
      firstUncountedStart = books.nextWorker();
      countLoss(lost, description);
    }
  }

  void pardon(int worker) {
    doubtful.removeIf(loss -> loss.worker() == worker);
  }

  /** Whether the losses that are in doubt would end the job. */
  boolean hangsInTheBalance() {
    return !doubtful.isEmpty() && books.failures() + doubtful.size() > limit;
  }

  /** Returns the job's end once there has been one failure too many. */
  Optional<Outcome> settle() {
    books.forgiveAfterHealthyRun();
    while (!doubtful.isEmpty() && outside.now() >= doubtful.getFirst().countsAt()) {
      count(doubtful.remove().description(), Outcome.GENERAL_FAILURE);
    }
    return exceeded;
  }
}
