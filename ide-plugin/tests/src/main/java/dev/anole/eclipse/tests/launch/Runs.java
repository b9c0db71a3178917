package dev.anole.eclipse.tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.connection.Cluster;
import dev.anole.client.job.Jobs;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.ide.ResourceUtil;
import org.eclipse.ui.texteditor.ITextEditor;

/** What the tests of launching do again and again. */
final class Runs {
  private static final Duration LONGEST_JOB = Duration.ofMinutes(2);

  private Runs() {}

  /** A manifest named after its job; the spec is in YAML's flow style, without its braces. */
  static IFile manifest(IProject project, String job, String spec) throws CoreException {
    return Workspace.write(project, job + ".yaml", ClusterJob.manifest(job, spec));
  }

  /** The spec of a job whose ranks each run these shell commands. */
  static String shell(int workers, String commands) {
    return "%s, workers: %d, command: [sh, -c, '%s']"
        .formatted(ClusterJob.PROGRAMS, workers, commands);
  }

  static ILaunchConfiguration configure(IFile file, boolean local, Map<Attribute, String> values)
      throws CoreException {
    ILaunchConfigurationWorkingCopy copy = JobConfiguration.create(file, local);
    values.forEach((attribute, value) -> attribute.set(copy, value));
    return copy.doSave();
  }

  static ILaunch launch(IFile file, boolean local) throws CoreException {
    return configure(file, local, Map.of()).launch(ILaunchManager.RUN_MODE, null);
  }

  static void runAs(IFile file, String entry) {
    Area.view(IPageLayout.ID_PROJECT_EXPLORER)
        .select(file.getFullPath().segments())
        .contextMenu()
        .choose("Run As", entry);
  }

  static List<ILaunch> launches() {
    return List.of(DebugPlugin.getDefault().getLaunchManager().getLaunches());
  }

  /** The first launch that has a process and is not among these. */
  static ILaunch next(ILaunch... earlier) {
    return Ui.eventually()
        .until(
            () ->
                launches().stream()
                    .filter(launch -> launch.hasChildren() && !List.of(earlier).contains(launch))
                    .findFirst(),
            found -> found.isPresent())
        .orElseThrow();
  }

  static int exitCode(ILaunch launch) throws CoreException {
    Ui.eventually().atMost(LONGEST_JOB).until(launch::isTerminated);
    return launch.getProcesses()[0].getExitValue();
  }

  static List<JobHandle> jobs() {
    try (Cluster cluster = Cluster.connect(Settings.target())) {
      return new Jobs(cluster)
          .list().stream().map(job -> new JobHandle(cluster.target(), job)).toList();
    }
  }

  static JobHandle job(String name) {
    return jobs().stream().filter(job -> job.name().equals(name)).findFirst().orElseThrow();
  }

  static List<JobConsole> consoles() {
    return Stream.of(ConsolePlugin.getDefault().getConsoleManager().getConsoles())
        .filter(JobConsole.class::isInstance)
        .map(JobConsole.class::cast)
        .toList();
  }

  /** The newest whose title starts like this. */
  static JobConsole console(String title) {
    return Ui.eventually()
        .until(
            () -> consoles().stream().filter(each -> each.getName().startsWith(title)).toList(),
            found -> !found.isEmpty())
        .getLast();
  }

  static String text(JobConsole console) {
    return Ui.get(() -> console.getDocument().get());
  }

  static void awaitText(JobConsole console, String text) {
    Ui.eventually()
        .atMost(LONGEST_JOB)
        .untilAsserted(() -> assertThat(text(console)).contains(text));
  }

  /** The Console view, with this console in it. */
  static Area view(JobConsole console) {
    Area view = Area.view(IConsoleConstants.ID_CONSOLE_VIEW);
    Ui.run(
        () ->
            ((IConsoleView) Ui.page().findView(IConsoleConstants.ID_CONSOLE_VIEW))
                .display(console));
    return view.withFrame();
  }

  static void followLink(JobConsole console, String text) {
    awaitText(console, text);
    Ui.run(() -> console.getHyperlink(console.getDocument().get().indexOf(text)).linkActivated());
  }

  /** Lines count from 1. */
  static void awaitEditorAt(IFile file, int line) {
    Ui.until(
        "the editor shows " + file + ":" + line,
        () -> {
          IEditorPart editor = Ui.page().getActiveEditor();
          return editor != null
              && file.equals(ResourceUtil.getFile(editor.getEditorInput()))
              && Adapters.adapt(editor, ITextEditor.class).getSelectionProvider().getSelection()
                  instanceof ITextSelection selection
              && selection.getStartLine() == line - 1;
        });
  }

  static void removeConsoles() {
    consoles().forEach(JobConsole::remove);
  }
}
