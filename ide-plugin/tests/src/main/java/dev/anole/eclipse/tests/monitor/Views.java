package dev.anole.eclipse.tests.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Transcript;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Ui;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.ui.PlatformUI;

/** The MPI Jobs view, as the tests of this package use it. */
final class Views {
  static final String JOBS = "dev.anole.eclipse.monitor.jobs";

  /** A job that needs no pod. */
  static final String IDLE = ClusterJob.EXAMPLES + ", command: [hello], workers: 1, suspend: true";

  private Views() {}

  static Area jobs() {
    Ui.run(
        () ->
            PlatformUI.getWorkbench()
                .showPerspective("dev.anole.eclipse.monitor.perspective", Ui.window()));
    return Area.view(JOBS);
  }

  /** Its watch would go on into the next test. */
  static void close() {
    Ui.run(
        () -> {
          Ui.page().hideView(Ui.page().findViewReference(JOBS));
          Ui.page().closePerspective(Ui.page().getPerspective(), false, false);
        });
  }

  static List<String> names(Area view) {
    return view.rows().stream().map(row -> row.split(" \\| ", -1)[0]).toList();
  }

  static void awaitRow(Area view, String regex) {
    Ui.eventually()
        .atMost(Transcript.PATIENCE)
        .untilAsserted(
            () -> assertThat(view.rows()).anyMatch(Pattern.compile(regex).asPredicate()));
  }

  static void awaitNames(Area view, String... names) {
    Ui.eventually().untilAsserted(() -> assertThat(names(view)).containsExactly(names));
  }
}
