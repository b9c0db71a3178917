package dev.anole.operator.decide;

import static dev.anole.crds.MpiJobStatus.CANCELLED;

import dev.anole.crds.MpiJob;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger.Outcome;
import java.time.Instant;
import java.util.Optional;

/**
 * An order to wind a job up, repeated until the coordinator has done so.
 *
 * @param order a {@code Cancel}, an {@code Expire} or a {@code Suspend}
 */
public record Stop(FromManager order, Instant since) {
  /** As a shell reports Ctrl-C. */
  private static final int CANCELLED_CODE = 130;

  /** The outcome that the job's owner has asked for, if any. */
  static Optional<Outcome> cancellation(MpiJob job) {
    return job.getSpec() != null && Boolean.TRUE.equals(job.getSpec().cancel())
        ? Optional.of(new Outcome(CANCELLED_CODE, CANCELLED, "the job was cancelled"))
        : Optional.empty();
  }

  public static Stop failing(Outcome outcome, Instant now) {
    return new Stop(new FromManager.Cancel(outcome), now);
  }

  boolean isCancel() {
    return order instanceof FromManager.Cancel;
  }

  /** Whether the operator has found a fault, which the coordinator may not know of. */
  boolean isFault() {
    return order instanceof FromManager.Cancel(Outcome outcome)
        && !outcome.reason().equals(CANCELLED);
  }

  /** Empty for a suspension. */
  Optional<Outcome> outcome() {
    return switch (order) {
      case FromManager.Cancel(Outcome outcome) -> Optional.of(outcome);
      case FromManager.Expire(Outcome outcome) -> Optional.of(outcome);
      default -> Optional.empty();
    };
  }
}
