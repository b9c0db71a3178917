package dev.anole.eclipse.launch.run;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.files.PackedJob;
import dev.anole.client.job.JobState;
import dev.anole.client.submit.Recipe;
import dev.anole.client.submit.StagedJob;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.Outputs;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.launch.links.JobSources;
import dev.anole.eclipse.launch.links.SourceOpener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunch;
import org.jspecify.annotations.Nullable;

/**
 * Runs a file's jobs on this machine, one after another and in one console, as the command does.
 */
final class LocalRun {
  private static final int FAILED = 1;
  private static final int INTERRUPTED = 130;

  private final ILaunch launch;
  private final Path command;
  private final Path home;
  private final IContainer outputParent;
  private final List<PackedJob> jobs;
  private final JobConsole console;
  private final JobProcess process;
  private final Thread thread = Thread.ofPlatform().daemon().unstarted(this::run);
  private @Nullable CommandProcess running;
  private boolean staging;
  private volatile boolean stopped;
  private volatile boolean closing;

  LocalRun(ILaunch launch, Path command, JobConfiguration configuration, Recipe.Batch batch)
      throws CoreException {
    this.launch = launch;
    this.command = command;
    IFile file = configuration.file();
    home = requireNonNull(Outputs.location(file).getParent());
    outputParent = configuration.outputParent();
    jobs = batch.packed();
    PackedJob.requireAllAwaited(jobs);
    JobSources sources =
        JobSources.of(
            file,
            batch.items().stream().flatMap(item -> item.sources().stream()).distinct().toList());
    String name = jobs.size() == 1 ? jobs.getFirst().name() : file.getName();
    console = new JobConsole(name, "on this machine", new SourceOpener(() -> sources));
    process = new JobProcess(launch, name + " on this machine", this::stop);
    thread.setName("Anole local: " + name);
  }

  void start(List<String> remarks) {
    process.register();
    console.setLaunched(true);
    console.onTerminate(process::terminate);
    console.status().become("Running");
    remarks.forEach(console::say);
    LaunchConsoles.tie(launch, List.of(console));
    console.show();
    thread.start();
  }

  private void run() {
    Shutdown.Registration registration = Shutdown.register(this::endWithTheWorkbench);
    int code = FAILED;
    try {
      code = runAll();
    } catch (InterruptedException e) {
      code = INTERRUPTED;
    } catch (Problem | IOException | CoreException e) {
      console.say(Tasks.sentence(e));
    } finally {
      registration.withdraw();
      console.status().end(code, stopped);
      console.endLog();
      console.setLaunched(false);
      process.end(code);
    }
  }

  /** Returns the first exit code that is not 0. */
  private int runAll() throws IOException, InterruptedException, CoreException {
    Set<String> succeeded = new HashSet<>();
    int first = 0;
    for (PackedJob job : jobs) {
      if (stopped) {
        return first == 0 ? INTERRUPTED : first;
      } else if (!succeeded.containsAll(job.after())) {
        console.say(job.name() + " is not run, since a job that it waits for has not succeeded");
        continue;
      } else if (jobs.size() > 1) {
        console.say("running " + job.name());
      }
      int code = runOne(job);
      if (code == 0) {
        succeeded.add(job.name());
      }
      first = first == 0 ? code : first;
    }
    return first;
  }

  private int runOne(PackedJob job) throws IOException, InterruptedException, CoreException {
    try (StagedJob staged = stage(job)) {
      IFolder folder = newFolder(job);
      try (CommandProcess started =
          CommandProcess.start(command, staged, job, home, Outputs.location(folder), console)) {
        watchOver(started);
        int code = started.await();
        try (Stream<Path> files = Files.list(Outputs.location(folder))) {
          String what = files.count() > 1 ? "the output and the log are" : "the log is";
          console.say(what + " in " + Outputs.name(folder));
        }
        return code;
      } finally {
        if (!closing) {
          Outputs.refresh(folder);
        }
      }
    }
  }

  /** Only this step is interrupted by {@link #stop}; the later ones keep what the job has left. */
  private StagedJob stage(PackedJob job) throws IOException, InterruptedException {
    synchronized (this) {
      running = null;
      staging = true;
    }
    try {
      return StagedJob.of(job);
    } finally {
      synchronized (this) {
        staging = false;
        var unused = Thread.interrupted();
      }
    }
  }

  /** Two runs of one manifest may start at once. */
  private IFolder newFolder(PackedJob job) throws IOException {
    synchronized (LocalRun.class) {
      IFolder folder =
          Outputs.unused(outputParent, new JobState(job.job()).groupOrName(), job.name());
      Files.createDirectories(Outputs.location(folder));
      return folder;
    }
  }

  private synchronized void watchOver(CommandProcess started) {
    running = started;
    if (stopped) {
      started.stop();
    }
  }

  private synchronized void stop() {
    boolean again = stopped;
    stopped = true;
    if (running != null && again && !closing) {
      running.kill();
    } else if (running != null) {
      console.say("stopping; a second Terminate kills the job at once, and loses its files");
      running.stop();
    } else if (staging) {
      thread.interrupt();
    }
  }

  private void endWithTheWorkbench() {
    closing = true;
    stop();
    try {
      if (!thread.join(Shutdown.LONGEST_WAIT.minusSeconds(1))) {
        kill();
        thread.join();
      }
    } catch (InterruptedException e) {
      kill();
    }
  }

  private synchronized void kill() {
    if (running != null) {
      running.kill();
    }
  }
}
