package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a pod cannot be created or started.
 *
 * @param permanent whether waiting is of no use, so that the job must fail
 * @param reason one CamelCase word
 */
public record Obstacle(boolean permanent, String reason, String message) {
  /** The HTTP status with which the API server refuses an invalid object. */
  public static final int UNPROCESSABLE = 422;

  /** What keeps a pod that exists from starting. */
  public static Optional<Obstacle> toStarting(ObservedPod pod, @Nullable String mountFailure) {
    if (!"Pending".equals(pod.status().getPhase())) {
      return Optional.empty();
    }
    String subject = "pod " + pod.name();
    return pod.condition("PodScheduled", "False")
        .map(
            why ->
                new Obstacle(
                    false, "Unschedulable", subject + " cannot be scheduled: " + why.getMessage()))
        .or(
            () ->
                pod.allContainers()
                    .flatMap(container -> of(subject, container).stream())
                    .findFirst())
        .or(
            () ->
                Optional.ofNullable(mountFailure)
                    .filter(failure -> pod.condition("PodReadyToStartContainers", "True").isEmpty())
                    .map(
                        failure ->
                            new Obstacle(
                                false,
                                "VolumeUnavailable",
                                subject + " waits for a volume: " + failure)));
  }

  /**
   * What a failed request to create something means.
   *
   * @param subject such as "pod NAME"
   * @param code the HTTP status, or less than 100 if there was no answer
   */
  public static Obstacle toCreating(String subject, int code, String explanation) {
    String message = subject + " cannot be created: " + explanation;
    if (explanation.contains("exceeded quota")
        || explanation.contains("status unknown for quota")) {
      return new Obstacle(false, "QuotaExceeded", message);
    }
    // None of these is the job's fault: a namespace that is too new or going, or missing RBAC.
    boolean passing =
        Stream.of(
                "error looking up service account", "is being terminated", "cannot create resource")
            .anyMatch(explanation::contains);
    boolean refused =
        code == HttpURLConnection.HTTP_BAD_REQUEST
            || code == HttpURLConnection.HTTP_FORBIDDEN
            || code == UNPROCESSABLE;
    return refused && !passing
        ? new Obstacle(true, "PodRejected", message)
        : new Obstacle(false, "CreateFailed", message);
  }

  public static Obstacle nameInUse(String pod) {
    return new Obstacle(
        false,
        "NameInUse",
        "pod " + pod + " cannot be created until an earlier pod of that name is gone");
  }

  /** The same, for a job that can wait it out. */
  public Obstacle passing() {
    return new Obstacle(false, reason, message);
  }

  /** Whether Pod Security refused a pod for, among other things, not ruling out root. */
  public boolean demandsNonRoot() {
    return message.contains("runAsNonRoot != true");
  }

  private static Optional<Obstacle> of(String subject, ContainerStatus container) {
    ContainerStateWaiting waiting = ObservedPod.stateOf(container).getWaiting();
    if (waiting == null || waiting.getReason() == null) {
      return Optional.empty();
    }
    String detail = requireNonNullElse(waiting.getMessage(), waiting.getReason());
    String cannotStart = subject + " cannot start: " + detail;
    return Optional.ofNullable(
        switch (waiting.getReason()) {
          case "ContainerCreating", "PodInitializing" -> null;
          case "InvalidImageName" -> new Obstacle(true, "InvalidImageName", cannotStart);
          case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull" ->
              new Obstacle(
                  false,
                  "ImagePull",
                  subject + " cannot pull " + container.getImage() + ": " + detail);
          case "CreateContainerConfigError" ->
              detail.contains("runAsNonRoot") || detail.contains("non-root policy")
                  ? new Obstacle(true, "RunsAsRoot", cannotStart)
                  : new Obstacle(false, "ConfigurationMissing", cannotStart);
          default -> new Obstacle(false, "ContainerNotStarting", cannotStart);
        });
  }
}
