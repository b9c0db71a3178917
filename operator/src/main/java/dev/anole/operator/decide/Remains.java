package dev.anole.operator.decide;

import dev.anole.crds.History;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Schedule;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What to do about a job that has ended. A worker that the failure names is kept as evidence, and
 * launchers are kept for their logs.
 *
 * @param expired whether the job itself is to be deleted, once no other waits for it
 */
public record Remains(Removals removals, boolean expired, Optional<Duration> lookAgain) {

  public static Remains of(MpiJob job, MpiJobStatus status, JobPods pods, Instant now) {
    Alarms alarms = new Alarms(now);
    Instant end = Statuses.restingSince(status);
    Removals removals = Removals.none();
    for (ObservedPod pod : pods.workers()) {
      Optional<History.Loss> loss =
          status.history().losses().stream()
              .filter(any -> any.worker().equals(pod.name()))
              .findFirst();
      // A node that does not answer can neither stop a pod nor show its logs.
      boolean outOfReach = loss.filter(History.Loss::silent).isPresent() && pod.exit().isEmpty();
      if (isNamed(pod, status) && !outOfReach) {
        removals.addStopped(pod);
      } else if (!pod.terminating()) {
        (loss.isPresent() ? removals.lost() : removals.released()).add(pod);
      }
    }
    removals.addLaunchers(pods.launchers(), end, alarms);
    removals.addOverdue(pods, alarms);
    boolean expired =
        !KeptOutput.awaitsFetch(job, status)
            && timeToLive(job).filter(time -> alarms.hasCome(end.plus(time))).isPresent();
    return new Remains(removals, expired, alarms.next());
  }

  private static boolean isNamed(ObservedPod pod, MpiJobStatus status) {
    return status.phase() == JobPhase.FAILED
        && Pattern.compile(Pattern.quote(pod.name()) + "\\b").matcher(status.message()).find();
  }

  private static Optional<Duration> timeToLive(MpiJob job) {
    try {
      return Optional.ofNullable(job.getSpec())
          .flatMap(spec -> Schedule.of(spec).ttlAfterFinished());
    } catch (IllegalArgumentException invalid) {
      return Optional.empty(); // The job has failed for it.
    }
  }
}
