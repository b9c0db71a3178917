package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import java.util.Optional;

/** Keeps a job from recovering for ever. */
final class FailureLimit {
  private FailureLimit() {}

  /** Counts a failure, and returns the job's end if it is one too many. */
  static Optional<Outcome> count(Context job, String description) {
    int limit = job.plan().limits().failureLimit();
    if (job.books().countFailure(description) <= limit) {
      return Optional.empty();
    }
    String message =
        "more failures in a row than failureLimit (" + limit + "); the last: " + description;
    return Optional.of(new Outcome(Outcome.GENERAL_FAILURE, "FailureLimitExceeded", message));
  }
}
