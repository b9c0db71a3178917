package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger;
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
    job.pass(PAST_LEASE);
    assertThat(job.report.ledger().losses())
        .extracting(Ledger.Loss::worker)
        .containsExactly("job-worker-1");
    assertThat(job.orders(0, Order.RanksLost.class)).isEmpty();

    job.coordinator.fromManager(new FromManager.Committed(job.report.sequence()));
    job.settle();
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
