package dev.anole.eclipse.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Transcript;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.IConsoleConstants;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** From an empty workspace to a healed job's output. It takes the manual's pictures on the way. */
@Tag("cluster")
class JourneyTest {
  private static final String PERSPECTIVE = "dev.anole.eclipse.monitor.perspective";
  private static final String JOBS_VIEW = "dev.anole.eclipse.monitor.jobs";

  private final IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("heat");
  private final IFile manifest = project.getFile("heat.yaml");

  @Test
  void aNewSolverOutlivesAKilledWorkerAndItsAnswerComesHome(Namespace namespace) throws Exception {
    Area.view(IPageLayout.ID_PROBLEM_VIEW);
    close(IPageLayout.ID_OUTLINE, IPageLayout.ID_TASK_LIST);
    Area editor = createTheJob();
    makeAMistake(editor);
    completeAField(editor);
    fixTheMistake(editor);
    lookAtTheForm(editor);

    Ui.run(() -> PlatformUI.getWorkbench().showPerspective(PERSPECTIVE, Ui.window()));
    Area explorer = Area.view(IPageLayout.ID_PROJECT_EXPLORER);
    explorer.select("heat", "heat.yaml").contextMenu().choose("Run As", "MPI Job");
    Area jobs = awaitTheRanks();
    assertThat(namespace.kubectl("get", "mj", "heat", "--output=jsonpath={.spec.spares}"))
        .isEqualTo("1");
    killAWorker(jobs);

    awaitRow(jobs, "heat \\| Succeeded.*");
    IFile result = project.getFile("heat-output/result.txt");
    patiently().until(result::exists);
    assertThat(Workspace.read(result))
        .isEqualTo("heat: checksum %s after 3000 steps\n", Heat.expectedChecksum(3000, 200));
    explorer.select("heat", "heat-output", "result.txt");
    lookAtTheConfiguration(explorer);
  }

  private Area createTheJob() {
    Area.window().menuBar().choose("File", "New", "MPI Job");
    Area wizard = Area.dialog("New MPI Job").fill("Job name", "heat").select("Self-healing solver");
    wizard.awaitText("The cluster's toolchain image.").screenshot("wizard");
    wizard.click("Finish").awaitClosed();
    return Area.of(Ui.get(() -> Ui.page().getActiveEditor())).activate().awaitText("name: heat");
  }

  private void makeAMistake(Area editor) {
    putCaretAfter(editor, "# ranks per pod");
    Keyboard.type("\nspare: 1");
    Ui.eventually()
        .untilAsserted(
            () ->
                assertThat(problems()).singleElement().asString().contains("did you mean spares?"));
  }

  private void completeAField(Area editor) {
    Area.view(IPageLayout.ID_PROBLEM_VIEW).expand("Errors").awaitText("did you mean spares?");
    putCaretAfter(editor, "spawn replacements");
    Keyboard.press("Return", "ctrl+space");
    Area proposals = Area.popup("maxWorkers");
    Table list = proposals.first(Table.class);
    Ui.eventually()
        .until(
            () -> {
              Keyboard.press("Down");
              return Ui.get(() -> list.getSelection()[0].getText()).startsWith("maxWorkers");
            });
    Area.popup("may grow the job");
    Area.window().screenshot("editor");
    Keyboard.press("Return");
    proposals.awaitClosed();
    Keyboard.type("4");
    editor.awaitText("\n  maxWorkers: 4\n");
  }

  private void fixTheMistake(Area editor) {
    Ui.eventually().untilAsserted(() -> assertThat(problems()).hasSize(1));
    putCaretAfter(editor, "  spa");
    // Fixes are offered once the latest keystroke has been checked.
    Ui.eventually()
        .pollInterval(Duration.ofMillis(200))
        .until(
            () -> {
              Keyboard.press("ctrl+1");
              return !Ui.get(Ui::dialogs).isEmpty();
            });
    Area.popup("Change to \"spares\"");
    Keyboard.press("Return");
    editor.awaitText("\n  spares: 1\n");
    Keyboard.press("ctrl+s");
    Ui.eventually().untilAsserted(() -> assertThat(Workspace.read(manifest)).contains("spares: 1"));
    Ui.eventually().untilAsserted(() -> assertThat(problems()).isEmpty());
  }

  private static void lookAtTheForm(Area editor) {
    close(IPageLayout.ID_PROBLEM_VIEW);
    editor.click("Form");
    Ui.eventually().untilAsserted(() -> assertThat(editor.value("Spares")).isEqualTo("1"));
    Area.window().screenshot("form");
    editor.click("Source");
  }

  private static Area awaitTheRanks() {
    Area jobs = Area.view(JOBS_VIEW);
    awaitRow(jobs, "heat \\| Running.*");
    awaitConsole("heat: step 500 of 3000");
    jobs.select("heat", "worker 1", "rank");
    awaitRow(jobs, "rank \\d \\| Running.*");
    return jobs;
  }

  private static void killAWorker(Area jobs) {
    jobs.select("heat", "worker 1").contextMenu().choose("Kill Worker");
    Area.dialog("Kill Worker").awaitText("heat-worker-1").click("Kill Worker").awaitClosed();

    awaitRow(jobs, "worker 1 \\| Lost.*");
    awaitConsole("heat: replaced ranks");
    jobs.expand("heat", "worker 3");
    awaitRow(jobs, "rank \\d \\| Running.*a replacement.*");
    awaitConsole("heat: step 2000 of 3000");
    Area.window().screenshot("healed");
  }

  private static void lookAtTheConfiguration(Area explorer) {
    explorer.select("heat", "heat.yaml").contextMenu().choose("Run As", "Run Configurations");
    Area dialog = Area.dialog("Run Configurations").awaitText("heat/heat.yaml");
    dialog.awaitText("Jobs run in").screenshot("launch");
    dialog.click("Close").awaitClosed();
  }

  private static void close(String... views) {
    Ui.run(() -> Stream.of(views).map(Ui.page()::findViewReference).forEach(Ui.page()::hideView));
  }

  private static void putCaretAfter(Area editor, String text) {
    StyledText source = editor.awaitText(text).first(StyledText.class);
    Ui.run(
        () -> {
          source.setFocus();
          source.setSelection(source.getText().indexOf(text) + text.length());
        });
  }

  private List<String> problems() throws Exception {
    return Workspace.problems(manifest).stream()
        .map(marker -> marker.getAttribute(IMarker.MESSAGE, ""))
        .toList();
  }

  private static void awaitRow(Area jobs, String pattern) {
    patiently()
        .untilAsserted(
            () -> assertThat(jobs.rows()).anyMatch(row -> row.matches(pattern), pattern));
  }

  private static void awaitConsole(String text) {
    Area console = Area.of(Ui.get(() -> Ui.page().findView(IConsoleConstants.ID_CONSOLE_VIEW)));
    patiently().untilAsserted(() -> assertThat(console.text()).contains(text));
  }

  private static ConditionFactory patiently() {
    return Ui.eventually().atMost(Transcript.PATIENCE).pollInterval(Duration.ofMillis(200));
  }
}
