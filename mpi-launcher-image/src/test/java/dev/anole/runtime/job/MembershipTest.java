package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.model.RankId;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A rank never runs twice. */
class MembershipTest {
  private static final Duration PAST_LEASE = Limits.DEFAULT.workerLease().plusSeconds(1);
  private static final Order.RanksLost RANK_1_LOST =
      new Order.RanksLost(List.of(new RankId(Stage.FIRST, 1)));

  private final Stage job = Stage.running(Recovery.SPAWN, 2, 2, 0);

  @Test
  void aProvenDeathIsAnnouncedWithoutTheManager() {
    job.managerAnswers = false;
    job.kill(1);
    assertThat(job.orders(0, Order.RanksLost.class)).containsExactly(RANK_1_LOST);
  }

  @Test
  void survivorsHearOfASilentWorkerOnlyOnceTheVerdictIsCommitted() {
    job.silent.add(1);
    job.managerAnswers = false;
    job.pass(Limits.DEFAULT.workerLease());
    assertThat(job.workers()).containsExactly(0, 1);
    job.pass(Duration.ofMillis(500));
    job.commit();
    assertThat(job.report.ledger().losses())
        .extracting(Ledger.Loss::worker)
        .containsExactly("job-worker-1");
    assertThat(job.orders(0, Order.RanksLost.class)).isEmpty();

    job.commit();
    assertThat(job.orders(0, Order.RanksLost.class)).containsExactly(RANK_1_LOST);
  }

  @Test
  void aDeletedPodThatCannotBeReachedIsNotYetDead() {
    job.silent.add(1);
    job.gone(1, Fate.WITHDRAWN);
    assertThat(job.orders(0, Order.RanksLost.class)).isEmpty();
    job.pass(PAST_LEASE);
    assertThat(job.orders(0, Order.RanksLost.class)).containsExactly(RANK_1_LOST);
  }

  @Test
  void aDeletedPodsFarewellIsProof() {
    job.gone(1, Fate.WITHDRAWN);
    assertThat(job.orders(0, Order.RanksLost.class)).containsExactly(RANK_1_LOST);
    assertThat(job.log).containsExactly("job-worker-1 was lost: a cause");
  }

  @Test
  void aCoordinatorThatWasCutOffCondemnsNobody() {
    job.silent.addAll(List.of(0, 1));
    job.managerAnswers = false;
    job.pass(Duration.ofMinutes(1));
    job.managerAnswers = true;
    job.commit();
    job.pass(Duration.ofSeconds(3)); // The agents take a moment to dial again.
    job.silent.clear();
    job.pass(PAST_LEASE);
    assertThat(job.report.ledger().losses()).isEmpty();
    assertThat(job.workers()).containsExactly(0, 1);
  }

  @Test
  void aNewCoordinatorWaitsOutTheLeaseOfAWorkerThatHasVanished() {
    List<Grant> left = job.report.workers().subList(0, 1);
    Stage successor =
        new Stage(
            2,
            new FromManager.Assignment(
                Stage.plan(Recovery.SPAWN, 2, 2, 0), job.report.ledger(), left));
    successor.hello(0, 1, 5);
    successor.join(2);
    assertThat(successor.report.ledger().restarts()).isZero();
    successor.pass(PAST_LEASE);
    assertThat(successor.report.ledger().restarts()).isEqualTo(1);
    assertThat(successor.report.ledger().replacements()).isEqualTo(1);
  }

  @Test
  void aNewCoordinatorLearnsOfAnAttemptThatWasNeverStored() {
    JobPlan plan = Stage.plan(Recovery.NONE, 2, 2, 0);
    Stage successor =
        new Stage(2, new FromManager.Assignment(plan, Ledger.opening(plan), job.report.workers()));
    successor.hello(0, 1, 5);
    assertThat(successor.endReason()).contains("LauncherLost");
  }

  @Test
  void aLostWorkerNeverComesBack() {
    job.kill(1);
    job.frames.clear();
    job.hello(1, 1, 0);
    assertThat(job.frames.get(1)).containsExactly(new ToAgent.Dismissed());
  }

  @Test
  void aCoordinatorThatStoodStillCondemnsNobody() {
    job.freeze(Duration.ofMinutes(1));
    job.pass(PAST_LEASE);
    assertThat(job.report.ledger().losses()).isEmpty();
  }

  @Test
  void aReconnectingAgentGetsExactlyWhatItMissed() {
    List<Order> all = job.orders(1, Order.class);
    job.frames.clear();
    job.hello(1, 1, 1);
    assertThat(job.orders(1, Order.class)).isNotEmpty().isEqualTo(all.subList(1, all.size()));
  }

  @Test
  void aNewCoordinatorRestartsOnlyOnceEveryOldWorkerIsAccountedFor() {
    JobPlan plan = Stage.plan(Recovery.SPAWN, 2, 2, 0);
    Stage successor =
        new Stage(2, new FromManager.Assignment(plan, job.report.ledger(), job.report.workers()));
    successor.hello(0, 1, 5);
    assertThat(successor.orders(0, Order.class)).containsExactly(new Order.StopRanks());
    successor.pass(PAST_LEASE);
    successor.join(2);
    assertThat(successor.orders(0, Order.StartWorld.class)).hasSize(1);
    assertThat(successor.report.ledger().restarts()).isEqualTo(1);
  }
}
