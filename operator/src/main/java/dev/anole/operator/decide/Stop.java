package dev.anole.operator.decide;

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

  public static Stop failing(Outcome outcome, Instant now) {
    return new Stop(new FromManager.Cancel(outcome), now);
  }

  boolean isCancel() {
    return order instanceof FromManager.Cancel;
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
