package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Tolerance;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Success is never false, and a failure is blamed on its cause. */
class VerdictTest {
  @Test
  void successWaitsForTheOutputAndThenForTheCommit() {
    Stage job = Stage.running(Recovery.RESTART, 1, 1, 0);
    job.managerAnswers = false;
    job.tell(0, new Event.Output(1, new RankId(Stage.FIRST, 0), false, Bytes.of("result\n")));
    job.exitRank(0, 0);
    assertThat(job.endReason()).isEmpty();
    job.coordinator.outputWritten(0, new Order.OutputWritten(false, 1));
    job.settle();
    assertThat(job.endReason()).contains("Completed");
    assertThat(job.exitCode).isNull();
    job.commit();
    assertThat(job.exitCode).isZero();
  }

  @Test
  void aCrashBesideADeadNodeIsNotTheProgramsError() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 1);
    job.silent.add(1);
    job.exitRank(0, 14);
    job.pass(Duration.ofSeconds(11));
    assertThat(job.endReason()).isEmpty();
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
    assertThat(job.report.ledger().replacements()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"RESTART, 1, 9", "SPAWN, 0, 11"})
  void aDeathBySignalThatPrecedesTheLossOfAWorkerIsPartOfIt(
      Recovery policy, int victim, int signal) {
    Stage job = Stage.running(policy, 2, 2, 1);
    job.silent.add(1);
    job.tell(victim, new Event.Exited(new RankId(Stage.FIRST, victim), new ExitStatus(0, signal)));
    job.kill(1);
    assertThat(job.endReason()).isEmpty();
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void theJobGetsTheCodeOfAFailedRankAndNotThatOfThePeerWhoAbortsOverIt() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 0);
    job.tellInTheSameBatch(0, new Event.Aborted(new RankId(Stage.FIRST, 0), 14));
    job.tell(1, new Event.Exited(new RankId(Stage.FIRST, 1), new ExitStatus(3, 0)));
    assertThat(job.exitCode).isEqualTo(3);
  }

  @Test
  void aJobRunsOnceItsRanksHaveMetOrHaveShownNoInterestInMpi() {
    Stage mpi = Stage.gathering(Stage.plan(Recovery.SPAWN, 1, 1, 0));
    mpi.join(0);
    mpi.tell(0, new Event.Initialized(new RankId(Stage.FIRST, 0), Tolerance.ASSUMED));
    mpi.pass(Duration.ofSeconds(5));
    assertThat(mpi.report.ledger().phase()).isEqualTo(Ledger.Phase.STARTING);
    mpi.fence(0);
    assertThat(mpi.report.ledger().phase()).isEqualTo(Ledger.Phase.RUNNING);

    Stage plain = Stage.gathering(Stage.plan(Recovery.SPAWN, 1, 1, 0));
    plain.join(0);
    plain.pass(Duration.ofSeconds(1));
    assertThat(plain.report.ledger().phase()).isEqualTo(Ledger.Phase.RUNNING);
  }

  @Test
  void aRestartWaitsUntilTheOldRanksHaveStopped() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 1);
    job.silent.add(0);
    job.kill(1);
    assertThat(job.report.ledger().restarts()).isZero();
    job.tell(0, new Event.RanksStopped(job.orders(0, Order.StopRanks.class).getFirst().version()));
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void aWorkerThatGoesDuringARestartIsPartOfIt() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 0);
    job.kill(0);
    job.tell(1, new Event.Evicted());
    job.join(2);
    job.join(3);
    assertThat(job.report.ledger())
        .extracting(Ledger::restarts, Ledger::replacements, Ledger::failures)
        .containsExactly(1, 2, 1);
  }

  @Test
  void aRankThatWaitedInFinalizeHasNotHeardOfALoss() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    job.kill(1);
    job.fence(0);
    job.exitRank(0, 0);
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void survivorsThatWereToldMayFinishWithoutSpawning() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 0);
    job.kill(1);
    job.notice(0, 1);
    assertThat(job.answer(0, job.fence(0))).contains(new Answer.Data(Bytes.of("w0")));
    job.exitRank(0, 0);
    assertThat(job.exitCode).isZero();
    assertThat(job.report.ledger().lostRanks()).isEqualTo(1);
    assertThat(job.report.ledger().replacements()).isZero();
  }

  @Test
  void aLossThatFindsEverySurvivorInFinalizeIsNoSuccess() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    long finalize = job.fence(0);
    job.kill(1);
    assertThat(job.answer(0, finalize)).isEmpty();
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void aBrokenRepairThatStallsIsRestarted() {
    Stage job = Stage.running(Recovery.SPAWN, 3, 3, 2);
    job.kill(1);
    job.spawn(0, 1);
    job.kill(2);
    job.pass(Limits.DEFAULT.recoveryTimeout().minusSeconds(1));
    assertThat(job.report.ledger().restarts()).isZero();
    job.pass(Duration.ofSeconds(1));
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void aSpawnThatHangsAfterASecondLossIsRestarted() {
    Stage job = Stage.running(Recovery.SPAWN, 3, 3, 3);
    job.kill(1);
    job.spawn(0, 1);
    job.kill(2);
    job.spawn(0, 1);
    job.pass(Limits.DEFAULT.recoveryTimeout());
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void aWorkerThatFallsSilentInARepairBreaksIt() {
    Stage job = Stage.running(Recovery.SPAWN, 3, 3, 2);
    job.kill(1);
    job.silent.add(2);
    job.pass(Limits.DEFAULT.recoveryTimeout().plusSeconds(15));
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void theFirstFailureAfterAHealthyRunCounts() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 1);
    job.pass(Limits.HEALTHY_RUN.plusSeconds(1));
    job.kill(1);
    assertThat(job.report.ledger().failures()).isEqualTo(1);
  }

  @Test
  void workersThatFailToStartTogetherAreOneFailure() {
    Stage job = Stage.gathering(Stage.plan(Recovery.RESTART, 20, 20, 0));
    IntStream.range(0, 20).forEach(worker -> job.gone(worker, Fate.TERMINATED));
    job.pass(FromManager.Preempted.PATIENCE);
    assertThat(job.report.ledger().failures()).isEqualTo(1);
  }

  @Test
  void theRanksOfAWorkerThatIsLostInARestartAreLostToo() {
    Stage job = Stage.running(Recovery.RESTART, 3, 3, 0);
    job.silent.add(2);
    job.kill(1);
    job.kill(2);
    assertThat(job.report.ledger().lostRanks()).isEqualTo(2);
  }

  @Test
  void survivorsMayFinishBeforeTheRollCallIsOver() {
    Stage job = Stage.running(Recovery.SPAWN, 3, 3, 0);
    job.silent.add(2);
    job.kill(1);
    job.notice(0, 1);
    job.fence(0);
    job.fence(2);
    job.tell(2, new Event.Present(job.orders(2, Order.RollCall.class).getLast().number()));
    job.silent.clear();
    job.exitRank(0, 0);
    job.exitRank(2, 0);
    assertThat(job.exitCode).isZero();
  }

  @Test
  void survivorsOfSeveralCrashesAreNotWaitedForWithoutEnd() {
    Stage job = Stage.running(Recovery.SPAWN, 3, 3, 0);
    job.tellInTheSameBatch(1, new Event.Exited(new RankId(Stage.FIRST, 1), new ExitStatus(0, 11)));
    job.tell(2, new Event.Exited(new RankId(Stage.FIRST, 2), new ExitStatus(0, 11)));
    job.pass(Limits.DEFAULT.recoveryTimeout());
    assertThat(job.exitCode).isEqualTo(139);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSurvivorThatHasNoticedALossMayBeInFinalizeBeforeItIsKnown(boolean early) {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);

    if (early) {
      job.notice(0, 1);
    }
    job.fence(0);
    job.kill(1);
    assertThat(job.report.ledger().restarts()).isEqualTo(early ? 0 : 1);
  }

  @Test
  void lossesThatComeTogetherBreakNoRepair() {
    Stage job = Stage.running(Recovery.SPAWN, 3, 3, 0);
    job.silent.add(2);
    job.kill(1);
    job.pass(Limits.DEFAULT.recoveryTimeout().multipliedBy(2));
    assertThat(job.report.ledger().phase()).isEqualTo(Ledger.Phase.RUNNING);
    assertThat(job.report.ledger().restarts()).isZero();
    assertThat(job.report.ledger().failures()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"20, 0", "2000, 1"})
  void aFloodOfOpenMpisErrorIsRestartedAtOnce(int lines, int restarts) {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    job.kill(1);
    Bytes errors =
        Bytes.of("NBC_Progress: an error 75 was found during schedule 0x1\n".repeat(lines));
    job.tell(0, new Event.Output(1, new RankId(Stage.FIRST, 0), true, errors));
    assertThat(job.report.ledger().restarts()).isEqualTo(restarts);
  }

  @Test
  void anExitThatRestartOnListsIsRetriedWithGrowingPausesUpToTheLimit() {
    Stage job =
        Stage.gathering(Stage.plan(Recovery.NONE, 1, 1, 0, Stage.limits(5, List.of(3), null)));
    job.join(0);
    for (int attempt = 1; attempt <= 6; attempt++) {
      assertThat(job.report.ledger().attempt()).isEqualTo(attempt);
      job.tell(
          0, new Event.Exited(new RankId(new WorldId(attempt, 1, 1), 0), new ExitStatus(3, 0)));
      job.pass(Duration.ofSeconds(2));
    }
    assertThat(job.log)
        .filteredOn(line -> line.startsWith("restarting"))
        .map(line -> line.split(":", -1)[0])
        .containsExactly(
            "restarting all ranks",
            "restarting all ranks in 0.25s",
            "restarting all ranks in 0.5s",
            "restarting all ranks in 1s",
            "restarting all ranks in 2s");
    assertThat(job.endReason()).contains("FailureLimitExceeded");
    assertThat(job.exitCode).isEqualTo(3);
  }

  @Test
  void healthyRunningClearsTheCountOfFailures() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 0);
    job.kill(1);
    job.pass(Limits.HEALTHY_RUN);
    assertThat(job.report.ledger().failures())
        .as("waiting for a worker is not running")
        .isEqualTo(1);
    job.join(2);
    job.pass(Limits.HEALTHY_RUN.plusSeconds(2));
    assertThat(job.report.ledger().failures()).isZero();
  }

  @Test
  void aRankKilledForMemoryIsNoLossEvenUnderSpawn() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    job.tell(1, new Event.Exited(new RankId(Stage.FIRST, 1), new ExitStatus(0, 9, true)));
    assertThat(job.endReason()).contains("OutOfMemory");
    assertThat(job.workers()).as("kept for the manager to choose the evidence").contains(1);
  }

  @Test
  void aWorkerCannotSpeakForAnothersRank() {
    Stage job = Stage.running(Recovery.NONE, 2, 2, 0);
    job.tell(0, new Event.Exited(new RankId(Stage.FIRST, 1), new ExitStatus(0, 0)));
    job.exitRank(0, 0);
    assertThat(job.endReason()).isEmpty();
  }

  @Test
  void runningOutOfMemoryIsTheProgramsError() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    job.gone(1, Fate.OUT_OF_MEMORY);
    assertThat(job.endReason()).contains("OutOfMemory");
    assertThat(job.exitCode).isEqualTo(137);
  }

  @Test
  void anAgentThatCannotStartFailsTheJob() {
    Stage job = Stage.gathering(Stage.plan(Recovery.RESTART, 2, 2, 0));
    job.gone(1, Fate.EXITED);
    assertThat(job.endReason()).contains("WorkerStartFailed");
  }

  @Test
  void workersThatNeverComeAreNotOrderedForEver() {
    Stage job = Stage.gathering(Stage.plan(Recovery.RESTART, 1, 1, 0));
    IntStream.rangeClosed(0, Limits.DEFAULT.failureLimit())
        .forEach(worker -> job.gone(worker, Fate.TERMINATED));
    job.pass(FromManager.Preempted.PATIENCE);
    assertThat(job.endReason()).contains("FailureLimitExceeded");
  }
}
