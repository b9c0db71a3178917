package dev.anole.eclipse.tests.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Deadlock;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.Transcript;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.nio.file.Files;
import java.time.Duration;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.TextConsole;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The view's commands, on jobs that run. */
@Tag("thorough")
class JobActionsTest {
  private static final String ENDLESS =
      ClusterJob.EXAMPLES
          + ", command: [heat, --steps, '1000000', --pace, '20', --report-every, '100'], workers: 3, slotsPerWorker: 2, recovery: Spawn";

  @AfterEach
  void closeTheView() {
    Views.close();
  }

  @Test
  void aKilledWorkerIsSeenToHealAndTheJobCanBeSteered(Namespace namespace) {
    ClusterJob job = namespace.submit("heat", ENDLESS);
    Area view = Views.jobs();
    Views.awaitRow(view, "^heat \\| Running");
    job.follow().awaitMatch("heat: step");
    view.select("heat", "worker 1", "rank 3").contextMenu().choose("Kill Worker...");
    Area question = Area.dialog("Kill Worker").awaitText("heat-worker-1").awaitText("ranks 2-3");
    question.screenshot("jobs-kill");
    question.click("Kill Worker");
    Views.awaitRow(view, "^worker 1 \\| Lost");
    Views.awaitRow(view, "^rank 3 \\| Running .*a replacement");
    view.select("heat").awaitText("the program spawned new ranks");

    Ui.run(view.first(Canvas.class)::setFocus);
    Keyboard.press("Left", "Left");
    view.awaitText(": heat-worker-1 was lost: it was replaced on request");
    Area.view(IPageLayout.ID_PROP_SHEET);
    Area.view(Views.JOBS);
    Views.awaitRow(Area.view(IPageLayout.ID_PROP_SHEET), "^Replacements \\| 1");
    Area.window().screenshot("jobs-healed");

    Area.view(Views.JOBS).select("heat").contextMenu().choose("Suspend...");
    Area.dialog("Suspend Job").click("Suspend");
    Views.awaitRow(view, "^heat \\| Suspended");
    view.contextMenu().choose("Resume");
    Views.awaitRow(view, "^heat \\| Running");
    view.contextMenu().choose("Cancel Job...");
    Area.dialog("Cancel Job").click("Cancel Job");
    Views.awaitRow(view, "^heat \\| Failed .*cancelled");
    view.withFrame().screenshot("jobs-cancelled");
    assertThat(view.contextMenu().enabled())
        .contains("Resubmit")
        .doesNotContain("Resume", "Show Stacks");
    view.contextMenu().choose("Resubmit");
    Views.awaitRow(view, "^heat-\\w+ \\| Running");
  }

  @Test
  void ranksComeWithTheRightToAskForThem(Namespace namespace) {
    var bindings = Namespace.API.rbac().roleBindings().inNamespace(namespace.name);
    var binding = bindings.list().getItems().getFirst();
    String user =
        "--serviceaccount=" + namespace.name + ":" + binding.getSubjects().getFirst().getName();
    bindings.resource(binding).delete();
    namespace.kubectl(
        "create", "role", "reader", "--verb=get,list,watch", "--resource=pods,mpijobs");
    namespace.kubectl("create", "rolebinding", "reader", "--role=reader", user);
    namespace.submit("heat", ENDLESS).awaitPhase("Running");
    Area view = Views.jobs().select("heat", "worker 0");
    Views.awaitRow(view, "^heat .*ranks are not shown: you may not ");
    Views.awaitRow(view, "^worker 0 .*ranks 0-1");
    namespace.kubectl(
        "create", "rolebinding", "user", "--clusterrole=" + binding.getRoleRef().getName(), user);
    Views.awaitRow(view, "^rank 0 ");
    assertThat(view.text()).doesNotContain("not shown");
  }

  @Test
  void aWorkerThatFindsNoNodeSaysWhy(Namespace namespace) {
    namespace.submit(
        "huge",
        ClusterJob.EXAMPLES
            + ", command: [hello], workers: 1, template: {spec: {nodeSelector: {absent: label}}}");
    Area view = Views.jobs().select("huge", "worker 0");
    Views.awaitRow(view, "^worker 0 \\| Unschedulable .*node affinity/selector");
    assertThat(view.contextMenu().enabled()).doesNotContain("Kill Worker...");
    view.withFrame().screenshot("jobs-waiting");
  }

  @Test
  void stacksLeadToTheLinesOfADeadlock(Namespace namespace, IProject project) throws Exception {
    IFile source =
        Workspace.write(project, "deadlock.c", Files.readString(Repository.path(Deadlock.SOURCE)));
    Area view = Views.jobs();
    var configuration = JobConfiguration.create(source, false);
    Attribute.WORKERS.set(configuration, "2");
    configuration.doSave();
    Area.editor(source).contextMenu().choose("Run As", "MPI Job");
    Views.awaitRow(view, "^rank 1 \\| Running");
    Area consoles = Area.view(IConsoleConstants.ID_CONSOLE_VIEW);
    Ui.eventually()
        .pollInterval(Duration.ofSeconds(3))
        .until(
            () -> {
              boolean stuck = consoles.text().contains("deadlock.c:18");
              if (!stuck) {
                view.contextMenu().choose("Show Stacks");
              }
              return stuck;
            });
    TextConsole console =
        (TextConsole)
            Ui.get(
                () ->
                    ((IConsoleView) Ui.page().findView(IConsoleConstants.ID_CONSOLE_VIEW))
                        .getConsole());
    int offset = console.getDocument().get().indexOf("deadlock.c:18");
    Ui.until("the line is a link", () -> console.getHyperlink(offset) != null);
    Ui.run(() -> console.getHyperlink(offset).linkActivated());
    Ui.until(
        "the source is open at that line",
        () ->
            Ui.page().getActiveEditor() instanceof ITextEditor editor
                && source.equals(editor.getEditorInput().getAdapter(IFile.class))
                && ((ITextSelection) editor.getSelectionProvider().getSelection()).getStartLine()
                    == 17);
    Area.window().screenshot("jobs-stacks");
  }

  @Test
  void theOutputOfAJobFromElsewhereGoesWhereTheUserSays(Namespace namespace, IProject project)
      throws CoreException {
    namespace.submit(
        "sum",
        ClusterJob.EXAMPLES
            + ", workers: 1, script: 'echo 42 >answer.txt', output: {files: [answer.txt]}");
    Area view = Views.jobs();
    Views.awaitRow(view, "^sum \\| Succeeded .*output not fetched");
    view.select("sum").contextMenu().choose("Fetch Output");
    Area.dialog("Fetch Output").select("demo").click("OK");
    IFile answer = project.getFile("sum-output/answer.txt");
    Ui.eventually().atMost(Transcript.PATIENCE).until(answer::exists);
    assertThat(Workspace.read(answer)).isEqualTo("42\n");
    Ui.eventually().untilAsserted(() -> assertThat(view.text()).doesNotContain("not fetched"));
  }
}
