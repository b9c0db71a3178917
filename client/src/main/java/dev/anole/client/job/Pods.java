package dev.anole.client.job;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a pod's status. */
public final class Pods {
  private Pods() {}

  public static boolean isRunning(Pod pod) {
    return "Running".equals(pod.getStatus().getPhase());
  }

  public static boolean isPending(Pod pod) {
    return "Pending".equals(pod.getStatus().getPhase());
  }

  public static boolean hasEnded(Pod pod) {
    return Set.of("Succeeded", "Failed").contains(pod.getStatus().getPhase());
  }

  public static String terminationMessage(Pod pod, String container) {
    return pod.getStatus().getContainerStatuses().stream()
        .filter(status -> status.getName().equals(container))
        .findFirst()
        .map(ContainerStatus::getState)
        .map(ContainerState::getTerminated)
        .map(end -> end.getMessage())
        .orElse("");
  }

  /** What keeps it from starting, in the scheduler's or the kubelet's words; or empty. */
  public static String obstacle(Pod pod) {
    return hindrance(pod).map(Hindrance::message).orElse("");
  }

  /** In one word, such as "running" or "ImagePullBackOff". */
  public static String state(Pod pod) {
    if (pod.getMetadata().getDeletionTimestamp() != null) {
      return "leaving";
    }
    return hindrance(pod)
        .map(Hindrance::reason)
        .orElse(pod.getStatus().getPhase().toLowerCase(Locale.ROOT));
  }

  private record Hindrance(String reason, String message) {}

  private static Optional<Hindrance> hindrance(Pod pod) {
    Stream<Hindrance> waiting =
        Stream.concat(
                pod.getStatus().getInitContainerStatuses().stream(),
                pod.getStatus().getContainerStatuses().stream())
            .map(status -> status.getState().getWaiting())
            .filter(state -> state != null && state.getReason() != null)
            .map(
                state ->
                    new Hindrance(state.getReason(), requireNonNullElse(state.getMessage(), "")));
    Stream<Hindrance> unscheduled =
        pod.getStatus().getConditions().stream()
            .filter(
                condition ->
                    condition.getType().equals("PodScheduled")
                        && condition.getStatus().equals("False")
                        && condition.getReason() != null)
            .map(
                condition ->
                    new Hindrance(
                        condition.getReason(), requireNonNullElse(condition.getMessage(), "")));
    return Stream.concat(unscheduled, waiting).findFirst();
  }
}
