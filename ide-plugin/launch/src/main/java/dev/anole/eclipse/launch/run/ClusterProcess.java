package dev.anole.eclipse.launch.run;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.job.JobState;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.JobConsoles;
import dev.anole.eclipse.launch.Outputs;
import dev.anole.eclipse.launch.console.ConsoleStatus;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobGroup;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.model.IDisconnect;
import org.jspecify.annotations.Nullable;

/**
 * A job on a cluster, from its submission until its output is home. The debug framework disconnects
 * before it terminates at shutdown, and a process that is disconnected leaves its job alone.
 */
final class ClusterProcess extends JobProcess implements IDisconnect {
  /** The jobs of a large group may all end at once. */
  private static final JobGroup FETCHES = new JobGroup("Fetching output", 3, 0);

  private final JobHandle job;
  private final ClusterRun run;
  private final boolean fetches;
  private volatile @Nullable Job fetch;
  private volatile boolean disconnected;
  private volatile boolean incomplete;
  private boolean endSeen;

  ClusterProcess(ILaunch launch, JobHandle job, boolean fetches, ClusterRun run) {
    super(launch, job.name() + " " + JobConsoles.place(job), () -> run.cancel(job));
    this.job = job;
    this.run = run;
    this.fetches = fetches;
  }

  JobHandle job() {
    return job;
  }

  synchronized boolean isGoing() {
    return !endSeen && !isTerminated();
  }

  /** Several observers may call it. */
  void ended(JobState state) {
    synchronized (this) {
      if (!isGoing()) {
        return;
      }
      endSeen = true;
    }
    int code = state.exitCode().orElseThrow();
    JobConsoles.find(job).ifPresent(console -> console.status().end(code, state.wasCancelled()));
    // A job that never had a worker has left nothing, and its store may never start.
    if (!fetches || state.timeline().turns().isEmpty()) {
      end(code);
      return;
    }
    String name = "Fetching the output of " + job.name();
    AtomicReference<IStatus> outcome = new AtomicReference<>(Status.CANCEL_STATUS);
    Job started =
        Job.create(
            name,
            monitor -> {
              outcome.set(Tasks.run(name, monitor, this::fetch));
            });
    started.addJobChangeListener(
        IJobChangeListener.onDone(
            event -> {
              report(requireNonNull(outcome.get()));
              end(code);
            }));
    started.setJobGroup(FETCHES);
    fetch = started;
    started.schedule();
  }

  /** If its end was seen first, as with a short ttlAfterFinished, that counts. */
  void deleted() {
    if (isGoing()) {
      end(null);
    }
  }

  private void fetch(Progress progress) throws IOException, InterruptedException, CoreException {
    notice("Fetching the output.");
    Optional<IContainer> folder = Outputs.usualFolder(job);
    if (folder.isEmpty()) {
      throw Problem.failed("the project that it belongs in is closed or gone");
    }
    Outputs.Fetched fetched = Outputs.fetch(job, folder.get(), progress);
    incomplete = !fetched.whole();
    if (incomplete && JobConsoles.find(job).isEmpty()) {
      fetched.shortfalls().forEach(sentence -> run.tell(job, job.name() + ": " + sentence));
    }
  }

  /** The user has not just asked for this fetch, so its failure opens no dialog. */
  private void report(IStatus outcome) {
    notice("");
    if (outcome.isOK() || disconnected) {
      return;
    }
    incomplete = true;
    String sentence =
        "the output of %s was not fetched. %sFetch Output in the Jobs view tries again."
            .formatted(
                job.name(), outcome.matches(IStatus.CANCEL) ? "" : outcome.getMessage() + " ");
    run.tell(job, sentence);
  }

  private void notice(String sentence) {
    JobConsoles.find(job)
        .ifPresent(console -> console.status().notice(ConsoleStatus.Topic.FETCH, sentence));
  }

  @Override
  void afterEnd(@Nullable Integer code) {
    run.count(
        job,
        code == null
            ? Tally.Outcome.UNSEEN
            : code != 0
                ? Tally.Outcome.FAILED
                : incomplete ? Tally.Outcome.INCOMPLETE : Tally.Outcome.SUCCEEDED);
    JobConsoles.find(job).ifPresent(console -> console.setLaunched(false));
  }

  /** Once the job has ended, there is only the fetch to stop. */
  @Override
  public void terminate() {
    Job running = fetch;
    if (running == null) {
      super.terminate();
    } else {
      running.cancel();
    }
  }

  @Override
  public boolean canDisconnect() {
    return !isTerminated();
  }

  @Override
  public void disconnect() {
    if (canDisconnect()) {
      disconnected = true;
      end(null);
      terminate();
    }
  }

  @Override
  public boolean isDisconnected() {
    return disconnected;
  }
}
