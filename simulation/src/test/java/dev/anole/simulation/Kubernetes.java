package dev.anole.simulation;

import dev.anole.operator.pods.ObservedPod;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateRunning;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The API server, the scheduler, the node controller and the kubelets, with their delays. */
final class Kubernetes {
  private static final long NOT_READY_MILLIS = 50_000;
  private static final long EVICTION_MILLIS = 350_000;

  /** What a kubelet allows even for a deletion without grace. */
  private static final long LEAST_GRACE_MILLIS = 2000;

  /** A pod as its kubelet sees it, which may be ahead of or behind the API server. */
  final class Sandbox {
    final Pod pod;
    Node node;
    Container container;
    private long graceMillis = -1;
    private boolean signalled;
    private ContainerStateTerminated exit;
    private boolean syncing;

    Sandbox(Pod pod) {
      this.pod = pod;
    }

    String name() {
      return pod.getMetadata().getName();
    }

    boolean runs() {
      return container != null && container.alive;
    }

    void exited(int code, String reason) {
      exit = new ContainerStateTerminated();
      exit.setExitCode(code);
      exit.setReason(reason);
      syncAfter(clock.between(200, 1500));
    }

    private void syncAfter(long millis) {
      if (!syncing) {
        syncing = true;
        clock.after(millis, this::sync);
      }
    }

    private void sync() {
      syncing = false;
      if (!apiUp || (node == null ? !bind() : node.silentSince != 0)) {
        syncAfter(2000);
      } else if (graceMillis >= 0 && runs()) {
        stop();
      } else if (graceMillis >= 0 || exit != null) {
        finish();
      } else if (container == null) {
        pod.getStatus().setStartTime(clock.instant().toString());
        container = Container.start(run, this);
        syncAfter(clock.between(300, 1200));
      } else {
        publish(
            "Running",
            new ContainerState(new ContainerStateRunning(clock.instant().toString()), null, null));
      }
    }

    private boolean bind() {
      List<String> forbidden = new ObservedPod(pod).forbiddenNodes();
      List<Node> fit =
          nodes.stream()
              .filter(any -> !isSilentFor(any, NOT_READY_MILLIS) && !forbidden.contains(any.name))
              .toList();
      boolean bound = !fit.isEmpty() && hasCapacity;
      if (bound || graceMillis >= 0) {
        node = bound ? clock.pick(fit) : controlPlane;
        pod.getSpec().setNodeName(node.name);
      }
      pod.getStatus().getConditions().removeIf(old -> old.getType().equals("PodScheduled"));
      addCondition(pod, "PodScheduled", bound, bound ? null : "Unschedulable");
      run.operator.lookSoon();
      return node != null && node.silentSince == 0;
    }

    private void stop() {
      if (!signalled) {
        signalled = true;
        container.after(0, container::terminate);
        container.after(Math.max(graceMillis, LEAST_GRACE_MILLIS), () -> container.exit(137));
      }
    }

    private void finish() {
      if (pod.isMarkedForDeletion()) {
        pods.remove(name());
      }
      publish(
          exit != null && exit.getExitCode() == 0 ? "Succeeded" : "Failed",
          new ContainerState(null, exit, null));
    }

    private void publish(String phase, ContainerState state) {
      ContainerStatus status = new ContainerStatus();
      status.setName(pod.getSpec().getContainers().getFirst().getName());
      status.setState(state);
      pod.getStatus().setPhase(phase);
      pod.getStatus().setPodIP(name());
      pod.getStatus().setContainerStatuses(List.of(status));
      run.operator.lookSoon();
    }
  }

  final Node controlPlane = new Node("control");
  final List<Node> nodes = List.of(new Node("a"), new Node("b"), new Node("c"));

  /** What the API server holds. */
  final Map<String, Pod> pods = new LinkedHashMap<>();

  /** Every pod that there has been. A pod's address is its name. */
  final Map<String, Sandbox> sandboxes = new LinkedHashMap<>();

  boolean apiUp = true;
  boolean hasCapacity = true;
  private final Schedule run;
  private final Clock clock;

  Kubernetes(Schedule run) {
    this.run = run;
    clock = run.clock;
  }

  void create(Pod pod) {
    Sandbox sandbox = new Sandbox(pod);
    clock.trace("api", "creates " + sandbox.name());
    Referee.require(
        sandboxes.put(sandbox.name(), sandbox) == null, sandbox.name() + " is created twice");
    pod.setStatus(new PodStatus());
    pod.getStatus().setPhase("Pending");
    pod.getMetadata().setCreationTimestamp(clock.instant().toString());
    pods.put(sandbox.name(), pod);
    sandbox.syncAfter(clock.between(100, 900));
  }

  void delete(String name, boolean force) {
    Pod pod = pods.get(name);
    if (pod != null && (force || !pod.isMarkedForDeletion())) {
      clock.trace("api", (force ? "force-deletes " : "deletes ") + name);
      long seconds =
          force
              ? 0
              : Objects.requireNonNullElse(pod.getSpec().getTerminationGracePeriodSeconds(), 30L);
      pod.getMetadata().setDeletionTimestamp(clock.instant().plusSeconds(seconds).toString());
      if (force || new ObservedPod(pod).isFinished()) {
        pods.remove(name);
      }
      stop(name, seconds * 1000);
    }
  }

  void evict(String name) {
    Pod pod = pods.get(name);
    if (pod != null && !pod.isMarkedForDeletion()) {
      addCondition(pod, "DisruptionTarget", true, "EvictionByEvictionAPI");
      run.operator.saw(pod);
      delete(name, false);
    }
  }

  /** Has the kubelet end the pod's container. */
  void stop(String name, long graceMillis) {
    Sandbox sandbox = sandboxes.get(name);
    sandbox.graceMillis = graceMillis;
    sandbox.syncAfter(clock.between(1, 60));
    run.operator.lookSoon();
  }

  /** The node no longer reports, until {@link Node#silentSince} is cleared. */
  void silence(Node node) {
    node.disturbed = true;
    node.silentSince = clock.now();
    clock.after(EVICTION_MILLIS, () -> evictAllFrom(node));
  }

  /** Whether nothing of the job runs or holds resources. */
  boolean isIdle() {
    return sandboxes.values().stream().noneMatch(Sandbox::runs)
        && pods.values().stream().allMatch(pod -> new ObservedPod(pod).isFinished());
  }

  private void evictAllFrom(Node node) {
    if (!isSilentFor(node, EVICTION_MILLIS)) {
      return;
    }
    if (!apiUp) {
      clock.after(5000, () -> evictAllFrom(node));
      return;
    }
    for (Sandbox sandbox : List.copyOf(sandboxes.values())) {
      if (node.equals(sandbox.node)) {
        evict(sandbox.name());
      }
    }
  }

  private boolean isSilentFor(Node node, long millis) {
    return node.silentSince != 0 && clock.now() - node.silentSince >= millis;
  }

  private void addCondition(Pod pod, String type, boolean holds, String reason) {
    PodCondition condition = new PodCondition();
    condition.setType(type);
    condition.setStatus(holds ? "True" : "False");
    condition.setReason(reason);
    condition.setLastTransitionTime(clock.instant().toString());
    pod.getStatus().getConditions().add(condition);
  }
}
