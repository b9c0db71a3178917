package dev.anole.client.job;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Locale;
import java.util.Objects;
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

  /** In one word, such as "running" or "ImagePullBackOff". */
  public static String state(Pod pod) {
    if (pod.getMetadata().getDeletionTimestamp() != null) {
      return "leaving";
    }
    Stream<String> waiting =
        Stream.concat(
                pod.getStatus().getInitContainerStatuses().stream(),
                pod.getStatus().getContainerStatuses().stream())
            .map(status -> status.getState().getWaiting())
            .filter(Objects::nonNull)
            .map(state -> state.getReason());
    Stream<String> unscheduled =
        pod.getStatus().getConditions().stream()
            .filter(
                condition ->
                    condition.getType().equals("PodScheduled")
                        && condition.getStatus().equals("False"))
            .map(condition -> condition.getReason());
    return Stream.concat(unscheduled, waiting)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(pod.getStatus().getPhase().toLowerCase(Locale.ROOT));
  }
}
