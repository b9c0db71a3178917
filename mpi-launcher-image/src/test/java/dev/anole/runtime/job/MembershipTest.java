package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.model.RankId;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A rank never runs twice. */
class MembershipTest {
  private static final Duration PAST_LEASE = Limits.DEFAULT.workerLease().plusSeconds(1);
  private static final Fact.Dead RANK_1_LOST = new Fact.Dead(List.of(new RankId(Stage.FIRST, 1)));

  private final Stage job = Stage.running(Recovery.SPAWN, 2, 2, 0);

  @Test
  void aProvenDeathIsAnnouncedWithoutTheManager() {
    job.managerAnswers = false;
    job.kill(1);
    assertThat(job.facts(0, Fact.Dead.class)).containsExactly(RANK_1_LOST);
  }

  @Test
  void survivorsHearOfASilentWorkerOnlyOnceTheVerdictIsCommitted() {
    job.silent.add(1);
    job.pass(Limits.DEFAULT.workerLease());
    job.managerAnswers = false;
    assertThat(job.workers()).containsExactly(0, 1);
    job.pass(Duration.ofMillis(500));
    job.commit();
    assertThat(job.report.ledger().losses())
        .extracting(Ledger.Loss::worker)
        .containsExactly("job-worker-1");
    assertThat(job.facts(0, Fact.Dead.class)).isEmpty();

    job.commit();
    assertThat(job.facts(0, Fact.Dead.class)).containsExactly(RANK_1_LOST);
  }

  @Test
  void aDeletedPodThatCannotBeReachedIsNotYetDead() {
    job.silent.add(1);
    job.gone(1, Fate.WITHDRAWN);
    assertThat(job.facts(0, Fact.Dead.class)).isEmpty();
    job.pass(PAST_LEASE);
    assertThat(job.facts(0, Fact.Dead.class)).containsExactly(RANK_1_LOST);
  }

  @Test
  void aDeletedPodsFarewellIsProof() {
    job.gone(1, Fate.WITHDRAWN);
    assertThat(job.facts(0, Fact.Dead.class)).containsExactly(RANK_1_LOST);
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
  void ranksOutliveTheManager() {
    job.managerAnswers = false;
    job.pass(Duration.ofHours(1));
    assertThat(job.paused).isEmpty();
  }

  @Test
  void aCoordinatorThatMayHaveASuccessorLetsItsLeasesRunOut() {
    job.managerAnswers = false;
    job.silent.add(1);
    job.pass(Limits.DEFAULT.workerLease().minusSeconds(1));
    assertThat(job.paused).containsExactly(0);
    job.silent.clear();
    job.pass(Duration.ofSeconds(2));
    assertThat(job.paused).isEmpty();
  }

  @Test
  void aLostWorkerNeverComesBack() {
    job.kill(1);
    job.frames.clear();
    job.join(1);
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
    job.frames.clear();
    job.deaf.add(1);
    job.kill(0);
    List<Order> missed = job.orders(1, Order.class);
    job.frames.clear();
    job.deaf.clear();
    job.join(1);
    assertThat(missed).isNotEmpty();
    assertThat(job.orders(1, Order.class)).startsWith(missed.toArray(Order[]::new));
  }
}
