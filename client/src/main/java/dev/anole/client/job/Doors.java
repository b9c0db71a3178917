package dev.anole.client.job;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.connection.Entrance;
import dev.anole.client.connection.Relay;
import dev.anole.client.connection.Visit;
import dev.anole.crds.JobAnnotations;
import dev.anole.crds.JobNames;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.door.Door;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** The ways into a job's launcher and store. */
public record Doors(Jobs jobs, MpiJob job) {
  private static final Duration LAUNCHER_SILENCE = Door.PULSE.multipliedBy(7);

  /** A store says nothing while it writes a large file to its disk. */
  private static final Duration STORE_SILENCE = Duration.ofMinutes(3);

  /** A volume may have to be made, or moved to another node. */
  private static final Duration LONGEST_STORE_START = Duration.ofMinutes(8);

  /** A request is spent if it meets a store that is just leaving. */
  private static final Duration ASK_AGAIN = Duration.ofSeconds(10);

  /** Leads to whichever launcher the job has at the time. */
  public Entrance launcher() {
    return () -> {
      JobState state = new JobState(jobs.refresh(job));
      if (!state.isActive()) {
        throw Problem.failed(
            "the job " + state.name() + " is " + state.phase().text() + ", and has no workers");
      }
      if (launcherPod(state.epoch()).filter(Pods::isRunning).isEmpty()) {
        throw new IOException("its launcher is not running: " + state.message());
      }
      return enterLauncher(state.epoch());
    };
  }

  public Optional<Pod> launcherPod(int epoch) {
    return jobs.pod(job, JobNames.launcher(name(), epoch));
  }

  public Visit enterLauncher(int epoch) throws IOException, InterruptedException {
    return Relay.enter(
        jobs.cluster(),
        JobNames.launcher(name(), epoch),
        JobNames.LAUNCHER_CONTAINER,
        LAUNCHER_SILENCE);
  }

  public boolean isStoreRunning() {
    return storePod().filter(Pods::isRunning).isPresent();
  }

  /** Waits for the store's pod, and asks for it if the job has ended, is queued or is suspended. */
  public Entrance store(Progress progress) {
    return () -> {
      awaitStore(progress);
      return Relay.enter(
          jobs.cluster(), JobNames.store(name()), JobNames.STORE_CONTAINER, STORE_SILENCE);
    };
  }

  private void awaitStore(Progress progress) throws InterruptedException {
    Patience patience = new Patience();
    WaitReport report = new WaitReport(progress);
    Patience sinceAsked = null;
    for (Optional<Pod> pod = storePod(); pod.filter(Pods::isRunning).isEmpty(); pod = storePod()) {
      JobState state = new JobState(jobs.refresh(job));
      if (state.hasEnded() && !state.hasLastingStore()) {
        throw Problem.failed(
            "the job " + name() + " has ended without a store: " + state.message());
      } else if (patience.hasLasted(LONGEST_STORE_START)) {
        throw Problem.failed(
            "the store of "
                + name()
                + " does not start: "
                + state.obstacle().orElse(state.message()));
      }
      boolean atRest =
          state.hasEnded()
              || state.phase() == JobPhase.SUSPENDED
              || (state.phase() == JobPhase.QUEUED && state.hasLastingStore());
      if (atRest
          && pod.filter(Pods::isPending).isEmpty()
          && (sinceAsked == null || sinceAsked.hasLasted(ASK_AGAIN))) {
        jobs.annotate(job, JobAnnotations.OPEN_STORE, UUID.randomUUID().toString());
        sinceAsked = new Patience();
      }
      report.tell("waiting for the store of " + name(), state);
      patience.pause();
    }
    progress.waiting("");
  }

  private Optional<Pod> storePod() {
    return jobs.pod(job, JobNames.store(name()));
  }

  private String name() {
    return job.getMetadata().getName();
  }
}
