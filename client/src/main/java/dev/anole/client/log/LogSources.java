package dev.anole.client.log;

import dev.anole.client.job.JobState;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.LogEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Where a job's log can be had. */
interface LogSources {
  /** The job as it is now. */
  JobState state();

  /** What has become of a launcher's pod. */
  enum Launcher {
    PENDING,
    RUNNING,
    ENDED,
    GONE
  }

  Launcher launcher(int epoch);

  void readLauncher(int epoch, LogEntry.Cursor after, boolean toTheEnd, Door.LogReader reader)
      throws IOException, InterruptedException;

  boolean isStoreRunning();

  /** Reads all that the store has, and first starts its pod if need be. */
  void readStore(LogEntry.Cursor after, Door.LogReader reader)
      throws IOException, InterruptedException;

  /** Copies a launcher's own log into {@code file}. Empty if the pod is gone. */
  Optional<PodLog> podLog(int epoch, Path file) throws IOException;
}
