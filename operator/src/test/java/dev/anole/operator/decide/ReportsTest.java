package dev.anole.operator.decide;

import static dev.anole.operator.Scene.worker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning;
import dev.anole.operator.Scene;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.manager.ToManager.Notice;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.Grant;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private final Scene scene = Scene.running();

  @Test
  void aSoundReportIsUnchanged() {
    assertThat(check(scene.report.orElseThrow())).isEqualTo(scene.report.orElseThrow());
  }

  @Test
  void impossibleWorkersAreRefused() {
    assertRefused("twice", 3, worker(0), worker(0));
    assertRefused("never asked for", 3, worker(3));
    assertRefused("never asked for", 3, worker(-1));
    assertRefused("pool", 3, new Grant(0, "other", false, false));
    assertRefused(
        "maxWorkers", 99, IntStream.range(0, 99).mapToObj(Scene::worker).toArray(Grant[]::new));
    assertRefused("worker numbers", Integer.MAX_VALUE);
  }

  @Test
  void numbersCannotBeMadeFreshAgain() {
    scene.reports(1, worker(0));

    assertThat(check(scene.report.orElseThrow()).ledger().nextWorker()).isEqualTo(3);
  }

  @Test
  void noticesAreCutToSize() {
    Notice flood = new Notice(1, true, "not a word", "forged\nline" + "x".repeat(5000));

    Report report =
        check(new Report(1, scene.observe().ledger(), List.of(), Collections.nCopies(1000, flood)));

    assertThat(report.notices()).hasSize(ToManager.Report.MOST_NOTICES);
    assertThat(report.notices().getFirst().reason()).isEqualTo("Unknown");
    assertThat(report.notices().getFirst().message())
        .hasSize(Texts.LONGEST_MESSAGE)
        .startsWith("forged line");
  }

  @Test
  void aSoundTimelineIsStoredAndHandedOnAsItIs() {
    Timeline timeline = Timeline.EMPTY;
    for (int turn = 0; turn < 150; turn++) {
      List<Timeline.Seat> seats =
          Collections.nCopies(turn % 70, new Timeline.Seat(turn, "node1", "0-3,7"));
      timeline =
          timeline.with(
              new Timeline.Turn(scene.now, false, "Spawned", "x".repeat(2 * turn), turn, seats));
    }

    assertThat(stored(timeline).ledger().timeline()).isEqualTo(timeline);
  }

  @Test
  void aHostileTimelineIsCutToSize() {
    Timeline.Seat seat = new Timeline.Seat(-1, "n".repeat(253), "\033[2J");
    Timeline.Turn turn =
        new Timeline.Turn(
            Instant.MAX, true, "no word", "\n".repeat(5000), -1, Collections.nCopies(1000, seat));

    MpiJobStatus status = stored(new Timeline(Collections.nCopies(5000, turn), Integer.MAX_VALUE));

    assertThat(Scene.JSON.asJson(status))
        .hasSizeLessThan(200_000)
        .doesNotContain("no word", "\\n", "[2J");
    assertThat(status.ledger().timeline().omitted()).isEqualTo(Integer.MAX_VALUE);
  }

  private MpiJobStatus stored(Timeline timeline) {
    Ledger told =
        scene
            .observe()
            .ledger()
            .withAccounts(List.of(), Optional.empty(), Optional.empty(), timeline);
    Ledger checked = check(new Report(1, told, List.of(), List.of())).ledger();
    return Scene.JSON.clone(
        scene.statuses().running(checked, Provisioning.NOTHING_PENDING, Optional.empty()));
  }

  private void assertRefused(String problem, int nextWorker, Grant... workers) {
    scene.reports(nextWorker, workers);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> check(scene.report.orElseThrow()))
        .withMessageContaining(problem);
  }

  private Report check(Report report) {
    return Reports.check(report, scene.plan, scene.job.getStatus().ledger());
  }
}
