package dev.anole.eclipse.launch.run;

import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.job.Jobs;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.JobConsoles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.jspecify.annotations.Nullable;

/**
 * Cancels jobs of one namespace in the background. Terminating a launch terminates each of its jobs
 * by itself; here they share a connection, and one dialog if that fails.
 */
public final class Cancellation {
  private final List<JobHandle> waiting = new ArrayList<>();
  private @Nullable Job task;

  public synchronized void request(JobHandle job) {
    waiting.add(job);
    if (task == null) {
      task = Tasks.create("Cancelling " + job.name(), progress -> cancelAll(job));
      task.addJobChangeListener(IJobChangeListener.onDone(done -> finish(done.getJob())));
      task.schedule();
    }
  }

  private void cancelAll(JobHandle first) {
    try (Cluster cluster = Cluster.connect(first.target())) {
      for (Optional<JobHandle> job = next(); job.isPresent(); job = next()) {
        if (new Jobs(cluster).cancelIfGoing(job.get().job())) {
          say(job.get(), "cancelling");
        }
        done(job.get());
      }
    } catch (Problem e) {
      List<JobHandle> left = giveUp();
      String sentence = " could not be cancelled, and may go on: " + e.getMessage();
      left.forEach(job -> say(job, job.name() + sentence));
      String which = left.size() == 1 ? "the job " + left.getFirst().name() : left.size() + " jobs";
      throw new Problem(e.kind(), which + sentence, e);
    }
  }

  /** Those that wait go first, before the end of another can start them. Empty ends the task. */
  private synchronized Optional<JobHandle> next() {
    task = waiting.isEmpty() ? null : task;
    return waiting.reversed().stream().findFirst();
  }

  private synchronized void done(JobHandle job) {
    waiting.removeIf(each -> each.uid().equals(job.uid()));
  }

  private synchronized List<JobHandle> giveUp() {
    List<JobHandle> left = List.copyOf(waiting);
    waiting.clear();
    task = null;
    return left;
  }

  /** For a task that the user has cancelled before it began. */
  private synchronized void finish(Job ended) {
    if (ended.equals(task)) {
      var unused = giveUp();
    }
  }

  private static void say(JobHandle job, String sentence) {
    JobConsoles.find(job).ifPresent(console -> console.say(sentence));
  }
}
