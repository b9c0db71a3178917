package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ranks outlive the launcher. */
class TakeoverTest {
  private static final Duration PAST_LEASE = Limits.DEFAULT.workerLease().plusSeconds(1);
  private static final RankId LEADER = new RankId(Stage.FIRST, 0);

  private static void takeOver(Stage job, int... workers) {
    job.replaceCoordinator();
    IntStream.of(workers).forEach(job::join);
  }

  @ParameterizedTest
  @EnumSource
  void theRanksGoOnAndFinish(Recovery policy) {
    Stage job = Stage.running(policy, 2, 2, 1);
    job.exitRank(1, 0);
    takeOver(job, 0, 1, 2);
    job.exitRank(0, 0);
    assertThat(job.endReason()).contains("Completed");
    assertThat(job.report.ledger().restarts()).isZero();
  }

  @Test
  void aFenceThatReachedOnlySomeReachesTheRest() {
    Stage job = Stage.running(Recovery.NONE, 2, 2, 0);
    long first = job.fence(0);
    job.deaf.add(0);
    job.fence(1);
    long next = job.fence(1);
    job.deaf.clear();
    takeOver(job, 0, 1);
    assertThat(job.answer(0, first)).contains(new Answer.Data(Bytes.of("w0w1")));
    assertThat(job.answer(1, next)).isEmpty();
    job.fence(0);
    assertThat(job.answer(1, next)).isPresent();
  }

  @Test
  void aSpawnThatWaitsForItsWorkerGetsThatOne() {
    Stage job = Stage.running(Recovery.RESTART, 1, 3, 0);
    long spawn = job.spawn(0, 1);
    takeOver(job, 0, 1);
    assertThat(job.answer(0, spawn)).contains(new Answer.Spawned(Stage.SECOND));
    assertThat(job.workers()).containsExactly(0, 1);
  }

  @Test
  void aSpawnThatOnlyItsChildrenHeardOfIsNotLaunchedAgain() {
    Stage job = Stage.running(Recovery.RESTART, 1, 3, 0);
    long spawn = job.spawn(0, 1);
    job.deaf.add(0);
    job.join(1);
    job.deaf.clear();
    takeOver(job, 0, 1);
    assertThat(job.answer(0, spawn)).contains(new Answer.Spawned(Stage.SECOND));
    assertThat(job.facts(0, Fact.Launched.class)).hasSize(1);
    assertThat(job.facts(1, Fact.Launched.class)).isEmpty();
  }

  @Test
  void aNameThatIsReadOnceStaysUntilItIsReadAndNoLonger() {
    Stage job = Stage.running(Recovery.NONE, 2, 2, 0);
    Publication name = new Publication(LEADER, "key", Bytes.of("value"), false);
    Request lookup = new Request.Lookup(new RankId(Stage.FIRST, 1), List.of("key"), Duration.ZERO);
    job.ask(0, new Request.Publish(List.of(name), true));
    takeOver(job, 0, 1);
    assertThat(job.answer(1, job.ask(1, lookup))).contains(new Answer.Found(List.of(name)));
    takeOver(job, 0, 1);
    assertThat(job.answer(1, job.ask(1, lookup)))
        .contains(new Answer.Denied(Answer.Reason.NOT_FOUND));
  }

  @Test
  void aWorkerThatWentWithTheLauncherIsMournedOnlyAfterItsLease() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 0);
    job.silent.add(1);
    job.replaceCoordinator(job.report.ledger(), job.report.workers().subList(0, 1));
    job.join(0);
    job.pass(Limits.DEFAULT.workerLease());
    assertThat(job.facts(0, Fact.Dead.class)).isEmpty();
    job.pass(Duration.ofSeconds(1));
    assertThat(job.facts(0, Fact.Dead.class))
        .containsExactly(new Fact.Dead(List.of(new RankId(Stage.FIRST, 1))));
    assertThat(job.report.ledger().restarts()).isZero();
  }

  @Test
  void nobodyIsCondemnedWhileTheWholeJobMayBeRunningOutOfSight() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 0);
    job.replaceCoordinator();
    job.pass(Duration.ofMinutes(5));
    assertThat(job.report.ledger().losses()).isEmpty();
    job.join(0);
    job.pass(PAST_LEASE);
    assertThat(job.report.ledger().losses())
        .extracting(Ledger.Loss::worker)
        .containsExactly("job-worker-1");
  }

  @Test
  void aJobThatHadFinishedIsNotRunAgain() {
    Stage job = Stage.running(Recovery.RESTART, 1, 1, 0);
    ToManager.Report stored = job.report;
    job.managerAnswers = false;
    job.exitRank(0, 0);
    job.managerAnswers = true;
    job.replaceCoordinator(stored.ledger(), stored.workers());
    job.join(0);
    assertThat(job.endReason()).contains("Completed");
    assertThat(job.report.ledger().losses()).isEmpty();
  }

  @Test
  void aWorkerThatWasGivenBackLongAgoIsNotWaitedFor() {
    Stage job = Stage.running(Recovery.NONE, 1, 2, 0);
    job.spawn(0, 1);
    job.join(1);
    job.tell(1, new Event.Exited(new RankId(Stage.SECOND, 0), new ExitStatus(0, 0)));
    job.pass(Roster.IDLE_LIMIT);
    takeOver(job, 0);
    job.exitRank(0, 0);
    assertThat(job.endReason()).contains("Completed");
  }

  @Test
  void ranksThatFinishedOnAnIdleWorkerAreKnownBeforeItIsToldToLeave() {
    Stage job = Stage.running(Recovery.NONE, 1, 2, 0);
    job.spawn(0, 1);
    job.join(1);
    job.tell(1, new Event.Exited(new RankId(Stage.SECOND, 0), new ExitStatus(0, 0)));
    job.pass(Roster.IDLE_LIMIT.minusSeconds(1));
    job.replaceCoordinator(job.report.ledger(), job.report.workers().subList(0, 1));
    job.join(0);
    job.pass(PAST_LEASE);
    job.exitRank(0, 0);
    assertThat(job.endReason()).contains("Completed");
  }

  @Test
  void losingEveryPodIsARestart() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 0);
    job.replaceCoordinator(job.report.ledger(), List.of());
    job.join(2);
    job.join(3);
    assertThat(job.report.ledger().restarts()).isZero();
    job.pass(PAST_LEASE);
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
    assertThat(job.report.ledger().replacements()).isEqualTo(2);
  }

  @Test
  void aRestartThatHadBegunIsCompleted() {
    Stage job = Stage.running(Recovery.RESTART, 3, 3, 1);
    job.deaf.add(0);
    job.kill(2);
    job.deaf.clear();
    takeOver(job, 0, 1, 3);
    assertThat(job.orders(0, Order.StopRanks.class)).hasSize(1);
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
  }

  @Test
  void anAttemptThatWasNeverStoredIsTakenOverToo() {
    JobPlan plan = Stage.plan(Recovery.NONE, 2, 2, 0);
    Stage job = Stage.running(plan);
    job.replaceCoordinator(Ledger.opening(plan), job.report.workers());
    job.join(0);
    job.join(1);
    assertThat(job.report.ledger().attempt()).isEqualTo(1);
    assertThat(job.facts(0, Fact.Launched.class)).isEmpty();
  }
}
