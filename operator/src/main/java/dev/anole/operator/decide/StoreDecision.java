package dev.anole.operator.decide;

import dev.anole.crds.JobAnnotations;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.StoreStatus;
import dev.anole.operator.pods.Death;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.operator.pods.StorePod;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.plan.Workflow;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * What to do about a job's store pod. It has one name, so a successor waits until it is gone.
 *
 * @param start the pod to create, if any
 * @param crashed whether the pod that is removed ended with an error of its own
 * @param obstacle why no store runs although one should
 */
public record StoreDecision(
    Optional<StorePod.Purpose> start,
    Removals removals,
    boolean crashed,
    Optional<Obstacle> obstacle,
    Optional<Duration> lookAgain) {

  /** So many crashes fail a job whose ranks have not started. Any other job runs on. */
  static final int MOST_CRASHES = 3;

  /** A new claim keeps its pod from being scheduled for a moment, which is no news. */
  static final Duration SETTLING = Duration.ofSeconds(3);

  /** Nobody waits this long for a store that was asked for. */
  static final Duration ASKED_IN_VAIN = Duration.ofMinutes(10);

  private static final int MOST_DOUBLINGS = 6;

  /**
   * Decides.
   *
   * @param status the one that is about to be stored
   * @param mountFailures the kubelets' complaints, by pod name
   * @param crashes how many store pods of the job have crashed before the present one
   */
  public static StoreDecision of(
      MpiJob job,
      Workflow workflow,
      MpiJobStatus status,
      JobPods pods,
      Map<String, String> mountFailures,
      int crashes,
      Instant now) {
    return new Judge(job, workflow, status, mountFailures, crashes, now).decide(pods.store());
  }

  /**
   * The value of the annotation as a status records it. A queued job's store opens once unasked,
   * for the upload. It must not stay, or such stores could fill the quota that the jobs before them
   * need.
   */
  public static Optional<String> request(MpiJob job, Workflow workflow, MpiJobStatus status) {
    return JobAnnotations.requestToOpenStore(job)
        .map(Texts::message)
        .or(
            () ->
                Optional.of("upload")
                    .filter(_ -> workflow.upload() && status.phase() == JobPhase.QUEUED));
  }

  private static final class Judge {
    private final MpiJob job;
    private final Workflow workflow;
    private final MpiJobStatus status;
    private final Map<String, String> mountFailures;
    private final int crashes;
    private final Alarms alarms;
    private final Removals removals = Removals.none();
    private boolean crashed;

    Judge(
        MpiJob job,
        Workflow workflow,
        MpiJobStatus status,
        Map<String, String> mountFailures,
        int crashes,
        Instant now) {
      this.job = job;
      this.workflow = workflow;
      this.status = status;
      this.mountFailures = mountFailures;
      this.crashes = crashes;
      alarms = new Alarms(now);
    }

    StoreDecision decide(Optional<ObservedPod> pod) {
      Optional<Obstacle> obstacle = pod.flatMap(this::examine);
      return new StoreDecision(
          pod.isEmpty() ? wanted() : Optional.empty(), removals, crashed, obstacle, alarms.next());
    }

    private Optional<StorePod.Purpose> wanted() {
      if (takesPart()) {
        return Optional.of(StorePod.Purpose.TAKE_PART);
      }
      StoreStatus store = status.store();
      // A new and empty claim would pass for the output of a job that never had one.
      boolean hasVolume = store != null || (!status.ended() && workflow.needsLastingStore());
      return request(job, workflow, status)
          .filter(value -> hasVolume && (store == null || !value.equals(store.opened())))
          .map(_ -> StorePod.Purpose.SHOW);
    }

    private boolean takesPart() {
      return switch (status.phase()) {
        case STARTING, RUNNING, RECOVERING -> workflow.needsStore();
        case QUEUED, SUSPENDED, SUCCEEDED, FAILED -> false;
      };
    }

    private Optional<Obstacle> examine(ObservedPod pod) {
      if (pod.terminating()) {
        if (Removals.isOverdue(pod, alarms)) {
          removals.lost().add(pod);
        }
        return Optional.empty();
      }
      if (pod.death().isPresent()) {
        return afterDeath(pod, pod.death().get());
      }
      if (!hasAUse(pod) || hasBeenSo(pod.abandonedSince(), SuspectNodes.FIRST_PATIENCE)) {
        removals.released().add(pod);
        return Optional.empty();
      }
      return Obstacle.toStarting(pod, mountFailures.get(pod.name()))
          .filter(_ -> hasBeenSo(pod.pendingSince(), SETTLING))
          .or(() -> late(pod));
    }

    private boolean hasAUse(ObservedPod pod) {
      if (StorePod.purposeOf(pod) == StorePod.Purpose.SHOW) {
        return !takesPart() && !hasBeenSo(pod.pendingSince(), ASKED_IN_VAIN);
      }
      // Whoever has followed the job wants its output next. The store then ends by itself.
      return takesPart()
          || (status.ended() && workflow.needsLastingStore() && pod.runningSince().isPresent());
    }

    private Optional<Obstacle> late(ObservedPod pod) {
      if (!hasBeenSo(pod.pendingSince(), LatePods.PATIENCE)) {
        return Optional.empty();
      }
      StoreStatus store = status.store();
      return Optional.of(
          pod.node().isEmpty() && store != null
              ? new Obstacle(
                  false,
                  "VolumeUnavailable",
                  "pod %s waits for its claim %s to get a volume; see that claim's Events"
                      .formatted(pod.name(), store.claimName()))
              : new Obstacle(
                  false,
                  "PodLate",
                  "pod " + pod.nameAndNode() + " has not started yet; see its Events"));
    }

    private Optional<Obstacle> afterDeath(ObservedPod pod, Death death) {
      Optional<ContainerStateTerminated> error =
          pod.exit()
              .filter(exit -> exit.getExitCode() != 0)
              .filter(
                  _ ->
                      death.fate() == FromManager.Fate.EXITED
                          || death.fate() == FromManager.Fate.OUT_OF_MEMORY);
      if (error.isEmpty()) {
        // A kubelet that refuses each new pod must not be asked in a tight loop.
        if (!takesPart()
            || hasBeenSo(
                Optional.of(ObservedPod.time(pod.pod().getMetadata().getCreationTimestamp())),
                SETTLING)) {
          removals.lost().add(pod);
        }
        return Optional.empty();
      }
      Duration backOff = Duration.ofSeconds(1L << Math.min(crashes, MOST_DOUBLINGS));
      boolean hopeless = crashes + 1 >= MOST_CRASHES && status.history().attempt() == 0;
      if (!takesPart()
          || (!hopeless
              && hasBeenSo(Optional.of(ObservedPod.time(error.get().getFinishedAt())), backOff))) {
        removals.lost().add(pod);
        crashed = true;
      }
      return Optional.of(
          new Obstacle(
              hopeless,
              "StoreFailed",
              "pod " + pod.name() + " failed: " + death.cause() + advice()));
    }

    private String advice() {
      return StorePod.usersClaim(job)
          .map(
              claim ->
                  "; Anole does not change who may write to the claim %s, so template.spec.securityContext may have to name a runAsUser or supplementalGroups that may"
                      .formatted(claim))
          .orElse("");
    }

    private boolean hasBeenSo(Optional<Instant> since, Duration time) {
      return since.filter(start -> alarms.hasCome(start.plus(time))).isPresent();
    }
  }
}
