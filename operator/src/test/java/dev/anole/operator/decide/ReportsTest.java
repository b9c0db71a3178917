package dev.anole.operator.decide;

import static dev.anole.operator.Scene.worker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.anole.operator.Scene;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.manager.ToManager.Notice;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.Grant;
import java.util.Collections;
import java.util.List;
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
