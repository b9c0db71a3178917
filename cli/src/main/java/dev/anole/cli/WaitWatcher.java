package dev.anole.cli;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.WaitReport;
import dev.anole.crds.MpiJob;
import java.time.Duration;

/** Says what a job waits for, for as long as its log is followed. */
final class WaitWatcher implements AutoCloseable {
  private static final Duration WHILE_RUNNING = Duration.ofSeconds(5);

  private final Thread thread;
  private final Progress progress;

  WaitWatcher(Jobs jobs, MpiJob job, Progress progress) {
    this.progress = progress;
    thread = Thread.ofPlatform().daemon().name("waits").start(() -> watch(jobs, job, progress));
  }

  private static void watch(Jobs jobs, MpiJob job, Progress progress) {
    WaitReport report = new WaitReport(progress);
    Patience patience = new Patience();
    try {
      while (true) {
        try {
          JobState state = new JobState(jobs.refresh(job));
          if (state.hasEnded()) {
            return;
          }
          Thread.sleep(report.tell(state) ? Duration.ofMillis(300) : WHILE_RUNNING);
        } catch (Problem e) {
          // Whoever reads the log meets it too, and reports it.
        }
        patience.pause();
      }
    } catch (InterruptedException e) {
      // The log has ended.
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(Duration.ofSeconds(1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    progress.waiting("");
  }
}
