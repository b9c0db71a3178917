package dev.anole.operator.decide;

import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import java.util.List;
import java.util.Optional;

/** The few changes that the operator itself makes to a ledger. */
final class Ledgers {
  /** That of a job without a valid plan. */
  static final Ledger EMPTY =
      new Ledger(
          Phase.STARTING, 0, 0, 0, 0, 0, 0, 0, List.of(), Optional.empty(), Optional.empty());

  private Ledgers() {}

  static Ledger ended(Ledger ledger, Outcome outcome) {
    return copy(
        ledger,
        outcome.succeeded() ? Phase.SUCCEEDED : Phase.FAILED,
        ledger.nextWorker(),
        Optional.of(outcome));
  }

  static Ledger withoutCoordinator(Ledger ledger) {
    return copy(
        ledger,
        ledger.attempt() == 0 ? Phase.STARTING : Phase.RECOVERING,
        ledger.nextWorker(),
        Optional.empty());
  }

  static Ledger withNextWorker(Ledger ledger, int nextWorker) {
    return copy(ledger, ledger.phase(), nextWorker, ledger.outcome());
  }

  private static Ledger copy(
      Ledger ledger, Phase phase, int nextWorker, Optional<Outcome> outcome) {
    return new Ledger(
        phase,
        ledger.attempt(),
        ledger.firstWorker(),
        nextWorker,
        ledger.replacements(),
        ledger.lostWorkers(),
        ledger.lostRanks(),
        ledger.failures(),
        ledger.losses(),
        ledger.firstFailure(),
        outcome);
  }
}
