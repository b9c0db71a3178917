package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpawnerTest {
  private static final Answer SPAWNED = new Answer.Spawned(Stage.SECOND);
  private static final RankId LEADER = new RankId(Stage.FIRST, 0);

  @Test
  void aSpareServesAtOnceAndIsRefilledLater() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    job.kill(1);
    assertThat(job.answer(0, job.spawn(0, 1))).contains(SPAWNED);
    assertThat(job.report.workers())
        .containsExactly(new Grant(0, "pool", false, true), new Grant(2, "pool", false, true));
    assertThat(job.report.ledger().replacements()).isEqualTo(1);
    job.pass(Duration.ofSeconds(1));
    assertThat(job.report.workers()).endsWith(new Grant(3, "pool", true, false));
  }

  @Test
  void aSpawnThatOvertakesItsLossIsNotRefused() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    job.silent.add(1);
    long spawn = job.spawn(0, 1);
    assertThat(job.answer(0, spawn)).isEmpty();
    job.kill(1);
    assertThat(job.answer(0, spawn)).contains(SPAWNED);
  }

  @Test
  void aSpawnThatOvertakesAFarewellIsItsRepair() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 1);
    job.silent.add(1);
    job.tell(1, new Event.Evicted());
    long spawn = job.spawn(0, 1);
    assertThat(job.answer(0, spawn)).isEmpty();
    job.tell(1, new Event.Farewell());
    assertThat(job.answer(0, spawn)).contains(SPAWNED);
    assertThat(job.report.ledger().replacements()).isEqualTo(1);
  }

  @Test
  void growthIsNoReplacementAndIdleWorkersGoBack() {
    Stage job = Stage.running(Recovery.RESTART, 1, 2, 0);
    long spawn = job.spawn(0, 1);
    assertThat(job.workers()).containsExactly(0, 1);
    job.join(1);
    assertThat(job.answer(0, spawn)).contains(SPAWNED);
    job.tell(1, new Event.Exited(new RankId(Stage.SECOND, 0), new ExitStatus(0, 0)));
    job.pass(Roster.IDLE_LIMIT);
    assertThat(job.workers()).containsExactly(0);
    assertThat(job.report.ledger().replacements()).isZero();
    assertThat(job.report.ledger().losses()).isEmpty();
  }

  @Test
  void waitingSpawnsTogetherNeverPassMaxWorkers() {
    Stage job = Stage.running(Recovery.RESTART, 2, 4, 0);
    job.spawn(0, 2);
    assertThat(job.answer(1, job.spawn(1, 1))).contains(new Answer.Denied(Answer.Reason.NO_ROOM));
    assertThat(job.workers()).hasSize(4);
  }

  @Test
  void aSpawnThatTimesOutWithdrawsItsOrder() {
    Stage job = Stage.running(Recovery.RESTART, 1, 2, 0);
    long spawn = job.spawn(0, 1);
    job.pass(Limits.DEFAULT.spawnTimeout());
    assertThat(job.answer(0, spawn)).contains(new Answer.Denied(Answer.Reason.TIMED_OUT));
    assertThat(job.workers()).containsExactly(0);
  }

  @Test
  void aReplacementWaitsAsLongAsItTakes() {
    Stage job = Stage.running(Recovery.SPAWN, 2, 2, 0);
    job.kill(1);
    long spawn = job.spawn(0, 1);
    job.pass(Limits.DEFAULT.spawnTimeout().multipliedBy(3));
    job.join(2);
    assertThat(job.answer(0, spawn)).contains(SPAWNED);
  }

  @Test
  void aSpareThatHasFallenSilentIsPassedOver() {
    Stage job = Stage.running(Recovery.RESTART, 2, 2, 1);
    job.silent.add(2);
    job.pass(Duration.ofSeconds(6));
    job.kill(1);
    assertThat(job.report.workers())
        .contains(new Grant(2, "pool", true, true), new Grant(3, "pool", false, false));
  }

  @Test
  void parentsOfDeadChildrenGetThroughTheHandshakeToAnError() {
    Stage job = Stage.running(Recovery.SPAWN, 1, 3, 2);
    job.spawn(0, 2);
    Publication members =
        new Publication(
            LEADER, Stage.PORT + ":accept", Bytes.of(Stage.FIRST.namespace() + ".*:1"), false);
    job.ask(0, new Request.Publish(List.of(members), true));
    long lookup =
        job.ask(
            0,
            new Request.Lookup(LEADER, List.of(Stage.PORT + ":connect"), Duration.ofMinutes(10)));
    job.kill(1);

    assertThat(job.facts(2, Fact.Dead.class))
        .contains(new Fact.Dead(List.of(new RankId(Stage.SECOND, 1))));
    Answer.Found standIn = (Answer.Found) job.answer(0, lookup).orElseThrow();
    assertThat(standIn.names().getFirst().value().text())
        .isEqualTo(Stage.SECOND.namespace() + ".*:2");
    List<RankId> both = List.of(LEADER, new RankId(Stage.SECOND, RankId.ALL));
    long connect =
        job.ask(0, new Request.Collective(Request.Collective.Kind.CONNECT, both, Bytes.EMPTY));
    assertThat(job.answer(0, connect)).contains(new Answer.Denied(Answer.Reason.PEER_LOST));
  }
}
