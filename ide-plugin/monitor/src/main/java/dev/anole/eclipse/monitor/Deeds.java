package dev.anole.eclipse.monitor;

import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.RunningJob;
import dev.anole.client.job.WorkerView;
import dev.anole.crds.MpiJob;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.JobConsoles;
import dev.anole.eclipse.launch.Outputs;
import dev.anole.eclipse.launch.Resubmission;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.dialogs.ContainerSelectionDialog;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;

/** Carries out the commands: the question on the UI thread, the requests off it. */
record Deeds(IWorkbenchWindow window) {
  private static final int MOST_SHORTFALLS = 10;

  void run(JobCommand command, List<Row> rows) {
    List<JobHandle> jobs = command.jobsOf(rows);
    JobHandle job = jobs.getFirst();
    switch (command) {
      case CONSOLE -> console(job, rows);
      case STACKS -> StacksConsole.show(job);
      case FETCH -> fetch(job);
      case RESUBMIT -> Resubmission.start(job);
      case RESUME -> steer("Resuming", jobs, Jobs::resume);
      case SUSPEND ->
          ask(
              "Suspend Job",
              Questions.suspend(jobs),
              "&Suspend",
              () -> steer("Suspending", jobs, Jobs::suspend));
      case CANCEL ->
          ask(
              "Cancel Job",
              Questions.cancel(jobs),
              "Cancel &Job",
              () -> steer("Cancelling", jobs, Jobs::cancel));
      case DELETE ->
          ask(
              "Delete Job",
              Questions.delete(jobs),
              "&Delete",
              () -> steer("Deleting", jobs, Jobs::delete));
      case KILL -> {
        WorkerView worker = rows.getFirst().worker().orElseThrow();
        if (Questions.wouldFail(job, worker)) {
          MessageDialog.openInformation(
              window.getShell(),
              "Kill Worker",
              "The job "
                  + job.name()
                  + " has recovery: None, so the loss of a worker would fail it. Run it with Restart or Spawn to try a recovery.");
          return;
        }
        ask(
            "Kill Worker",
            Questions.kill(job, worker),
            "&Kill Worker",
            () -> kill(job, worker.name()));
      }
    }
  }

  private static void console(JobHandle job, List<Row> rows) {
    boolean wholeJob = rows.stream().anyMatch(row -> row.ranks().isEmpty());
    JobConsoles.show(
        job,
        wholeJob
            ? Set.of()
            : rows.stream().flatMap(row -> row.ranks().stream()).collect(Collectors.toSet()));
  }

  /** Enter declines, since that key also opens things in the tree. */
  private void ask(String title, String question, String verb, Runnable deed) {
    MessageDialog dialog =
        new MessageDialog(
            window.getShell(),
            title,
            null,
            LegacyActionTools.escapeMnemonics(question),
            MessageDialog.WARNING,
            1,
            verb,
            "Do &Nothing");
    if (dialog.open() == 0) {
      deed.run();
    }
  }

  private static void steer(String doing, List<JobHandle> chosen, BiConsumer<Jobs, MpiJob> change) {
    Tasks.start(
        doing + " " + Names.jobs(chosen),
        progress -> {
          Deque<JobHandle> left =
              new ArrayDeque<>(
                  chosen.stream()
                      .sorted(Comparator.comparing(JobHandle::state, JobState.WAITING_FIRST))
                      .toList());
          try (Cluster cluster = Cluster.connect(chosen.getFirst().target())) {
            for (; !left.isEmpty(); left.remove()) {
              progress.waiting(left.element().name());
              new Jobs(cluster).unlessGone(left.element().job(), change);
            }
          } catch (Problem e) {
            throw Problem.failed(
                "this may not have reached "
                    + Names.jobs(List.copyOf(left))
                    + ". "
                    + Tasks.sentence(e));
          }
        });
  }

  private static void kill(JobHandle job, String worker) {
    Tasks.start(
        "Killing " + worker,
        progress ->
            job.visit(
                (jobs, now) -> {
                  new RunningJob(jobs, now, progress).replace(worker);
                  return now;
                }));
  }

  private void fetch(JobHandle job) {
    Display display = window.getShell().getDisplay();
    Tasks.start(
        "Fetching the output of " + job.name(),
        progress -> {
          Optional<IContainer> folder =
              Outputs.usualFolder(job).or(() -> display.syncCall(() -> chooseFolder(job)));
          if (folder.isPresent()) {
            Outputs.Fetched fetched = Outputs.fetch(job, folder.get(), progress);
            display.asyncExec(() -> show(fetched));
          }
        });
  }

  private void show(Outputs.Fetched fetched) {
    if (window.getShell() == null) {
      return; // It has been closed meanwhile.
    }
    BasicNewResourceWizard.selectAndReveal(
        fetched.folder().getFile(IPath.forPosix(fetched.log())), window);
    if (!fetched.shortfalls().isEmpty()) {
      String text =
          fetched.shortfalls().stream()
              .limit(MOST_SHORTFALLS)
              .map(Tasks::sentence)
              .collect(joining("\n"));
      MessageDialog.openWarning(
          window.getShell(), "Output Is Incomplete", LegacyActionTools.escapeMnemonics(text));
    }
  }

  private Optional<IContainer> chooseFolder(JobHandle job) {
    IWorkspaceRoot root = ResourcesPlugin.getWorkspace().getRoot();
    if (Stream.of(root.getProjects()).noneMatch(IProject::isOpen)) {
      throw Problem.badInput("the output needs a project to go to; create or open one first");
    }
    ContainerSelectionDialog dialog =
        new ContainerSelectionDialog(
            window.getShell(),
            root,
            false,
            "The output of " + job.name() + " gets a new folder in:");
    dialog.setTitle("Fetch Output");
    dialog.showClosedProjects(false);
    dialog.setValidator(
        path ->
            path instanceof IPath chosen && chosen.segmentCount() > 0
                ? null
                : "Choose a project or a folder.");
    return dialog.open() == Window.OK && dialog.getResult()[0] instanceof IPath chosen
        ? Optional.of(
            Outputs.unused(Outputs.container(chosen), job.state().groupOrName(), job.name()))
        : Optional.empty();
  }
}
