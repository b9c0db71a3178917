package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Warning;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Evictions, deadlines and suspensions, with and without a warning. */
class PlannedStopTest {
  private static Stage warned(Recovery policy) {
    return Stage.running(Stage.plan(policy, 2, 2, 0, Stage.limits(10, List.of(), Warning.DEFAULT)));
  }

  @Test
  void theReplacementIsOrderedWhileTheRanksHaveTheirGrace() {
    Stage job = warned(Recovery.RESTART);
    job.tell(1, new Event.Evicted());
    job.pass(Warning.DEFAULT.grace().minusSeconds(1));
    assertThat(job.facts(0, Fact.Warned.class)).hasSize(1);
    assertThat(job.facts(1, Fact.Warned.class)).hasSize(1);
    assertThat(job.workers()).containsExactly(0, 1, 2);
    job.join(2);
    job.pass(Duration.ofSeconds(1));
    assertThat(job.workers()).containsExactly(0, 2);
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"RESTART, 0", "RESTART, 3", "SPAWN, 0", "SPAWN, 3"})
  void anExitAfterAWarningIsAnInterruption(Recovery policy, int code) {
    Stage job = warned(policy);
    job.tell(1, new Event.Evicted());
    job.join(2);
    job.exitRank(0, code);
    assertThat(job.orders(1, Order.Leave.class)).as("rank 1 may still be saving").isEmpty();
    job.exitRank(1, code);
    assertThat(job.endReason()).isEmpty();
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
    assertThat(job.report.ledger().replacements()).isEqualTo(1);
  }

  @Test
  void withoutRecoveryAnInterruptionFailsTheJob() {
    Stage job = warned(Recovery.NONE);
    job.tell(1, new Event.Evicted());
    job.exitRank(0, 0);
    job.exitRank(1, 0);
    assertThat(job.endReason()).contains("WorkerLost");
  }

  @Test
  void aNewCoordinatorKnowsOfTheWarning() {
    Stage job = warned(Recovery.RESTART);
    job.tell(1, new Event.Evicted());
    job.replaceCoordinator();
    job.exitRank(0, 0);
    job.exitRank(1, 0);
    List.of(0, 1, 2).forEach(job::join);
    assertThat(job.endReason()).isEmpty();
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void exitsOnAWarningAreNoSuccessToACoordinatorThatComesMuchLater() {
    Stage job = warned(Recovery.RESTART);
    job.tell(1, new Event.Evicted());
    job.silent.add(1); // It is slow to leave.
    job.exitRank(0, 0);
    job.exitRank(1, 0);
    job.pass(Roster.IDLE_LIMIT.dividedBy(2).plusSeconds(1));
    assertThat(job.report.ledger().restarts()).isZero();
    job.replaceCoordinator(job.report.ledger(), job.report.workers());
    job.silent.clear();
    List.of(0, 1, 2).forEach(job::join);
    job.pass(Warning.DEFAULT.grace().plusSeconds(1));
    assertThat(job.endReason()).isEmpty();
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "35, true"})
  void aWarningHoldsForAWholeGraceAfterTheRepair(int secondsAfterIt, boolean success) {
    Stage job = warned(Recovery.SPAWN);
    job.tell(1, new Event.Evicted());
    job.kill(1);
    job.pass(Limits.DEFAULT.recoveryTimeout().plusSeconds(secondsAfterIt));
    job.exitRank(0, 0);
    assertThat(job.endReason().isPresent()).isEqualTo(success);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aGraceIsUsedUpOnlyIfTheWorkerLivedThroughIt(boolean lived) {
    Warning brief = new Warning("USR1", Duration.ofSeconds(2));
    Stage job =
        Stage.running(Stage.plan(Recovery.SPAWN, 2, 2, 0, Stage.limits(10, List.of(), brief)));
    job.tell(1, new Event.Evicted());
    if (!lived) {
      job.silent.add(1);
    }
    while (job.report.ledger().losses().isEmpty()) {
      job.pass(Duration.ofMillis(500));
    }
    job.pass(Limits.DEFAULT.recoveryTimeout().plusSeconds(1));
    job.exitRank(0, 0);
    assertThat(job.endReason().isPresent()).isEqualTo(lived);
  }

  @Test
  void aSpareGoesWithoutAWarning() {
    Stage job =
        Stage.running(
            Stage.plan(Recovery.RESTART, 1, 1, 1, Stage.limits(0, List.of(), Warning.DEFAULT)));
    job.tell(1, new Event.Evicted());
    job.exitRank(0, 0);
    assertThat(job.endReason()).contains("Completed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onlyAPreemptionIsNoFailure(boolean preempted) {
    Stage job =
        Stage.running(Stage.plan(Recovery.RESTART, 2, 2, 1, Stage.limits(0, List.of(), null)));
    job.tell(1, new Event.Evicted());
    assertThat(job.report.ledger().restarts()).isZero();
    if (preempted) {
      job.coordinator.fromManager(new FromManager.Preempted(1));
    }
    job.pass(FromManager.Preempted.PATIENCE);
    assertThat(job.report.ledger().restarts()).isEqualTo(preempted ? 1 : 0);
    assertThat(job.endReason().isEmpty()).isEqualTo(preempted);
  }

  @Test
  void anEvictionWaitsUntilARepairIsAtRest() {
    Stage job = Stage.running(Recovery.SPAWN, 3, 3, 0);
    job.kill(1);
    job.tell(2, new Event.Evicted());
    assertThat(job.orders(2, Order.Leave.class)).isEmpty();
    job.spawn(0, 1);
    job.settle();
    assertThat(job.orders(2, Order.Leave.class)).hasSize(1);
  }

  @Test
  void aStandInThatTheProgramDoesNotWantGoesBack() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 0);
    job.tell(1, new Event.Evicted());
    job.join(2);
    job.pass(Limits.DEFAULT.recoveryTimeout().plusSeconds(1));
    assertThat(job.workers()).containsExactly(0);
  }

  @Test
  void aProgramThatStopsWellBeforeItsDeadlineHasNotSucceeded() {
    Stage job = warned(Recovery.RESTART);
    job.coordinator.fromManager(
        new FromManager.Expire(new Outcome(1, "DeadlineExceeded", "time is up")));
    job.settle();
    job.exitRank(0, 0);
    assertThat(job.endReason()).isEmpty();
    job.exitRank(1, 0);
    assertThat(job.endReason()).contains("DeadlineExceeded");
  }

  @Test
  void aSuspendedJobHoldsNoWorkerAndResumesAtOnce() {
    Stage job = warned(Recovery.NONE);
    job.coordinator.fromManager(new FromManager.Suspend());
    job.pass(Warning.DEFAULT.grace().plusSeconds(1));
    assertThat(job.report.ledger().phase()).isEqualTo(Ledger.Phase.SUSPENDED);
    assertThat(job.workers()).isEmpty();
    job.replaceCoordinator();
    job.join(2);
    job.join(3);
    assertThat(job.report.ledger().attempt()).isEqualTo(2);
    assertThat(job.report.ledger().replacements()).isZero();
  }
}
