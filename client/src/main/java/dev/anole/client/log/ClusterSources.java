package dev.anole.client.log;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.connection.Visit;
import dev.anole.client.job.Doors;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Pods;
import dev.anole.crds.JobNames;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.LogIndex;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A job's log, through the API server. */
record ClusterSources(Doors doors, Progress progress) implements LogSources {
  @Override
  public JobState state() {
    return new JobState(doors.jobs().refresh(doors.job()));
  }

  @Override
  public Launcher launcher(int epoch) {
    return doors
        .launcherPod(epoch)
        .map(
            pod ->
                Pods.isPending(pod)
                    ? Launcher.PENDING
                    : Pods.hasEnded(pod) ? Launcher.ENDED : Launcher.RUNNING)
        .orElse(Launcher.GONE);
  }

  @Override
  public void readLauncher(
      int epoch, LogEntry.Cursor after, boolean toTheEnd, Door.LogReader reader)
      throws IOException, InterruptedException {
    try (Visit visit = doors.enterLauncher(epoch)) {
      reader.caughtUp(false); // The door is open, even if the job says nothing for hours.
      visit.door().readLog(after, toTheEnd, reader);
    }
  }

  @Override
  public boolean isStoreRunning() {
    return doors.isStoreRunning();
  }

  @Override
  public void readStore(LogEntry.Cursor after, Door.LogReader reader)
      throws IOException, InterruptedException {
    try (Visit visit = doors.store(progress).enter()) {
      visit.door().readLog(after, false, reader);
    }
  }

  @Override
  public Optional<PodLog> podLog(int epoch, Path file) throws IOException {
    Optional<Pod> pod = doors.launcherPod(epoch);
    if (pod.isEmpty()) {
      return Optional.empty();
    }
    try {
      doors
          .jobs()
          .cluster()
          .copyLog(pod.get().getMetadata().getName(), JobNames.LAUNCHER_CONTAINER, file);
    } catch (Problem e) {
      if (e.kind() == Problem.Kind.FORBIDDEN || e.kind() == Problem.Kind.NOT_LOGGED_IN) {
        throw e;
      }
      state(); // Fails too, if the cluster is out of reach and not just the pod's node.
      throw new IOException(e.getMessage(), e);
    }
    return Optional.of(
        new PodLog(
            file, LogIndex.parse(Pods.terminationMessage(pod.get(), JobNames.LAUNCHER_CONTAINER))));
  }
}
