package dev.anole.operator.decide;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * When a job must stop, and for how long that is left to its coordinator, which can warn the ranks
 * and put the cause in the job's log.
 */
record WindUp(Observation seen, Alarms alarms) {
  /** Beyond the leases and the grace that a coordinator may have to wait out. */
  static final Duration MARGIN = Duration.ofSeconds(15);

  /** For a coordinator that is still heard from to get large output files into the store. */
  static final Duration HAND_OVER = Duration.ofMinutes(30);

  /** A stop that has begun is completed, unless a failure overtakes it. */
  Optional<Stop> due(Optional<Outcome> failure) {
    Optional<Stop> begun = seen.memory().stop();
    return begun
        .filter(Stop::isCancel)
        .or(() -> failure.map(outcome -> Stop.failing(outcome, seen.now())))
        .or(() -> begun)
        .or(() -> planned().map(order -> new Stop(order, seen.now())));
  }

  boolean mustDoWithoutCoordinator(Stop stop) {
    Limits limits = seen.plan().limits();
    Duration patience = limits.workerLease().plus(MARGIN);
    Duration toWarn = stop.isCancel() ? Duration.ZERO : limits.grace().plus(limits.workerLease());
    boolean handsOver =
        stop.outcome().isPresent() && seen.plan().workflow().needsLastingStore() && !isStarting();
    if (alarms.hasCome(
        stop.since().plus(patience).plus(toWarn).plus(handsOver ? HAND_OVER : Duration.ZERO))) {
      return true;
    }
    if (seen.coordinator().isPresent()) {
      return false;
    }
    boolean early =
        stop.order() instanceof FromManager.Expire
            && seen.schedule().deadline().filter(deadline -> !hasRunFor(deadline)).isPresent();
    return (stop.isCancel() && !handsOver)
        || (!early && (isStarting() || alarms.hasCome(seen.memory().lastHeard().plus(patience))));
  }

  private Optional<FromManager> planned() {
    if (seen.schedule().suspend()) {
      return Optional.of(new FromManager.Suspend());
    }
    return seen.schedule()
        .deadline()
        .filter(deadline -> hasRunFor(isStarting() ? deadline : timeToWarning(deadline)))
        .map(_ -> new FromManager.Expire(Decisions.failure("DeadlineExceeded", pastDeadline())));
  }

  private Duration timeToWarning(Duration deadline) {
    Duration time = deadline.minus(seen.plan().limits().grace());
    return time.isPositive() ? time : deadline.dividedBy(2);
  }

  private String pastDeadline() {
    return "the job did not %s within its deadline of %s"
        .formatted(isStarting() ? "start" : "finish", seen.job().getSpec().deadline());
  }

  private boolean hasRunFor(Duration time) {
    return alarms.hasCome(Instant.parse(seen.status().startTime()).plus(time));
  }

  /** Then no rank has work to save. */
  private boolean isStarting() {
    return seen.ledger().phase() == Ledger.Phase.STARTING;
  }
}
