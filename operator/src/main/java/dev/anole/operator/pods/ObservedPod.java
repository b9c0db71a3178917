package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElseGet;

import dev.anole.crds.JobLabels;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.plan.Grant;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pod of a job, as the API server last described it. */
public record ObservedPod(Pod pod) {
  /** As {@code activeDeadlineSeconds}, this makes the kubelet stop a pod and yet keep it. */
  public static final long STOPPING_DEADLINE = 1;

  public String name() {
    return pod.getMetadata().getName();
  }

  public String uid() {
    return pod.getMetadata().getUid();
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

  /** When its coordinator or agent started, if that is running. */
  public Optional<Instant> runningSince() {
    return mainState().map(ContainerState::getRunning).map(running -> time(running.getStartedAt()));
  }

  /** When it was created, if its containers are still to be started. */
  public Optional<Instant> pendingSince() {
    return Optional.ofNullable(pod.getMetadata().getCreationTimestamp())
        .filter(_ -> "Pending".equals(status().getPhase()))
        .map(Instant::parse);
  }

  /** Whether all its containers have ended, so that it holds no resources. */
  public boolean isFinished() {
    return "Succeeded".equals(status().getPhase()) || "Failed".equals(status().getPhase());
  }

  /** Whether Kubernetes is taking it away, or has, for the cluster's sake. */
  public boolean isDisrupted() {
    // A job that fills its node's memory or disk would otherwise restart for ever.
    return condition("DisruptionTarget", "True")
        .filter(why -> !String.valueOf(why.getMessage()).startsWith("The node was low on resource"))
        .isPresent();
  }

  /** When the grace of its deletion ends. */
  public Optional<Instant> dueToBeGone() {
    return Optional.ofNullable(pod.getMetadata().getDeletionTimestamp()).map(Instant::parse);
  }

  /** Empty until it is scheduled. */
  public Optional<String> node() {
    return Optional.ofNullable(pod.getSpec().getNodeName()).filter(name -> !name.isEmpty());
  }

  /** When it got its node, if that node's kubelet has said nothing about it yet. */
  public Optional<Instant> unacknowledgedSince() {
    if (node().isEmpty()
        || status().getStartTime() != null
        || allContainers().findAny().isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        time(
            condition("PodScheduled", "True")
                .map(PodCondition::getLastTransitionTime)
                .orElse(pod.getMetadata().getCreationTimestamp())));
  }

  /**
   * When the pod was taken up, if its container was created and then not started. A kubelet that
   * loses power between the two leaves it so for good, since the pod's policy is never to restart.
   */
  public Optional<Instant> abandonedSince() {
    return mainState()
        .map(ContainerState::getWaiting)
        .filter(waiting -> waiting.getReason() == null)
        .map(_ -> time(status().getStartTime()));
  }

  /** Whether the scheduler has tried, and found no node. */
  public boolean isUnschedulable() {
    return condition("PodScheduled", "False")
        .filter(why -> "Unschedulable".equals(why.getReason()))
        .isPresent();
  }

  /** The nodes that Anole forbade it when it was created. */
  public List<String> forbiddenNodes() {
    String nodes = pod.getMetadata().getAnnotations().get(Placement.FORBIDDEN_NODES);
    return nodes == null ? List.of() : List.of(nodes.split(","));
  }

  public boolean hasAddress(String host) {
    return host.equals(status().getPodIP())
        || status().getPodIPs().stream().anyMatch(ip -> host.equals(ip.getIp()));
  }

  /** The address and port at which it was told to find the operator. */
  public String frontDesk() {
    return variable(RuntimeEnvironment.MANAGER).map(EnvVar::getValue).orElse("its Service");
  }

  Optional<EnvVar> variable(String name) {
    return pod.getSpec().getContainers().stream()
        .flatMap(container -> container.getEnv().stream())
        .filter(variable -> name.equals(variable.getName()))
        .reduce((_, later) -> later);
  }

  /** Its name, and its node's if it has one. */
  public String nameAndNode() {
    return name() + node().map(node -> " (node " + node + ")").orElse("");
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

  public boolean isStore() {
    return label(JobLabels.ROLE).equals(JobLabels.STORE);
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

  /** A time in a pod's status. One that is missing is long past. */
  public static Instant time(@Nullable String text) {
    return text == null ? Instant.EPOCH : Instant.parse(text);
  }

  private String label(String key) {
    return pod.getMetadata().getLabels().getOrDefault(key, "");
  }
}
