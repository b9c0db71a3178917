package dev.anole.client.log;

import dev.anole.client.Progress;
import dev.anole.client.connection.Entrance;
import dev.anole.client.job.Doors;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.Vigil;
import dev.anole.crds.MpiJob;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the tail of a job's log through any outage, and neither loses nor doubles a line. */
public final class LastingLog {
  private final Vigil vigil;
  private final MpiJob job;
  private final Progress progress;
  private Position position = Position.START;
  private volatile @Nullable Jobs connected;

  public LastingLog(Vigil vigil, MpiJob job, Progress progress) {
    this.vigil = vigil;
    this.job = job;
    this.progress = progress;
  }

  /** As {@link JobLog#follow}. */
  public JobState follow(JobLog.Sink sink) throws InterruptedException {
    return vigil.insist(jobs -> resume(jobs, sink));
  }

  /** The job's launcher, over whichever connection {@link #follow} has at the time. */
  public Entrance launcher() {
    return () -> {
      Jobs jobs = connected;
      if (jobs == null) {
        throw new IOException("the cluster is not connected");
      }
      return new Doors(jobs, job).launcher().enter();
    };
  }

  private JobState resume(Jobs jobs, JobLog.Sink sink) throws InterruptedException {
    JobLog log = new JobLog(jobs, jobs.refresh(job), position, progress).fromTheTail();
    vigil.trouble().accept(Optional.empty());
    connected = jobs;
    try {
      return log.follow(sink);
    } finally {
      connected = null;
      position = log.position();
    }
  }
}
