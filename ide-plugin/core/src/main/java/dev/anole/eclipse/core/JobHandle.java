package dev.anole.eclipse.core;

import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.crds.MpiJob;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A job as it was last seen, and the way back to it.
 *
 * @param target from {@link Cluster#target}, so that it stays put when the current context changes
 */
public record JobHandle(Target target, MpiJob job) {
  /** Something that is done to a job, off the UI thread. */
  public interface Errand<T extends @Nullable Object> {
    T run(Jobs jobs, MpiJob job) throws IOException, InterruptedException;
  }

  public String name() {
    return job.getMetadata().getName();
  }

  /** Tells it from other jobs of its name, here or on another cluster. */
  public String uid() {
    return job.getMetadata().getUid();
  }

  public JobState state() {
    return new JobState(job);
  }

  /** Connects anew, so that renewed credentials count, and hands over the job as it is now. */
  public <T extends @Nullable Object> T visit(Errand<T> errand)
      throws IOException, InterruptedException {
    try (Cluster cluster = Cluster.connect(target)) {
      Jobs jobs = new Jobs(cluster);
      return errand.run(jobs, jobs.refresh(job));
    }
  }
}
