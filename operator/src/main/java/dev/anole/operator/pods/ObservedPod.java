package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElseGet;

import dev.anole.crds.JobLabels;
import dev.anole.protocol.plan.Grant;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.Optional;
import java.util.stream.Stream;

/** A pod of a job, as the API server last described it. */
public record ObservedPod(Pod pod) {
  /** As {@code activeDeadlineSeconds}, this makes the kubelet stop a pod and yet keep it. */
  public static final long STOPPING_DEADLINE = 1;

  public String name() {
    return pod.getMetadata().getName();
  }

  public boolean terminating() {
    return pod.isMarkedForDeletion();
  }

  /** Empty for as long as its coordinator or agent runs, or may yet start. */
  public Optional<Death> death() {
    return Death.of(this);
  }

  /** How its coordinator or agent ended. */
  public Optional<ContainerStateTerminated> exit() {
    return mainState().map(ContainerState::getTerminated);
  }

  public boolean hasRunningContainer() {
    return status().getContainerStatuses().stream()
        .anyMatch(container -> stateOf(container).getRunning() != null);
  }

  public boolean isBeingStopped() {
    return Long.valueOf(STOPPING_DEADLINE).equals(pod.getSpec().getActiveDeadlineSeconds());
  }

  /** The grant that its labels name; empty for a launcher. */
  public Optional<Grant> grant() {
    String number = label(JobLabels.NUMBER);
    if (isLauncher() || !number.matches("[0-9]{1,9}")) {
      return Optional.empty();
    }
    boolean started =
        mainState()
            .filter(state -> state.getRunning() != null || state.getTerminated() != null)
            .isPresent();
    return Optional.of(
        new Grant(Integer.parseInt(number), label(JobLabels.POOL), isSpare(), started));
  }

  public boolean isLauncher() {
    return label(JobLabels.ROLE).equals(JobLabels.LAUNCHER);
  }

  public boolean isSpare() {
    return label(JobLabels.ROLE).equals(JobLabels.SPARE);
  }

  PodStatus status() {
    return requireNonNullElseGet(pod.getStatus(), PodStatus::new);
  }

  Optional<PodCondition> condition(String type, String value) {
    return status().getConditions().stream()
        .filter(
            condition -> type.equals(condition.getType()) && value.equals(condition.getStatus()))
        .findFirst();
  }

  Stream<ContainerStatus> allContainers() {
    return Stream.concat(
        status().getInitContainerStatuses().stream(), status().getContainerStatuses().stream());
  }

  static ContainerState stateOf(ContainerStatus container) {
    return requireNonNullElseGet(container.getState(), ContainerState::new);
  }

  private Optional<ContainerState> mainState() {
    String main = pod.getMetadata().getAnnotations().get(PodFactory.MAIN_CONTAINER);
    return status().getContainerStatuses().stream()
        .filter(container -> container.getName().equals(main))
        .findFirst()
        .map(ObservedPod::stateOf);
  }

  private String label(String key) {
    return pod.getMetadata().getLabels().getOrDefault(key, "");
  }
}
