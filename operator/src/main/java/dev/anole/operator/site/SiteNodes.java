package dev.anole.operator.site;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.Site;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeSpec;
import io.fabric8.kubernetes.api.model.NodeStatus;
import io.fabric8.kubernetes.api.model.NodeSystemInfo;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns what Kubernetes says of nodes and pods into what a {@link Site} says. */
final class SiteNodes {
  private static final String CPU = "cpu";

  private SiteNodes() {}

  /** {@code requested} is by node, in thousandths of a CPU; empty if that is not known. */
  static Site.Node of(Node node, Optional<Map<String, Long>> requested) {
    String name = node.getMetadata().getName();
    NodeSpec spec = requireNonNullElse(node.getSpec(), new NodeSpec());
    NodeStatus status = requireNonNullElse(node.getStatus(), new NodeStatus());
    NodeSystemInfo system = requireNonNullElse(status.getNodeInfo(), new NodeSystemInfo());
    long cpus = milliCpus(status.getAllocatable());
    Quantity memory = status.getAllocatable().get("memory");
    return new Site.Node(
        name,
        Readiness.isNodeReady(node),
        !Boolean.TRUE.equals(spec.getUnschedulable()),
        spec.getTaints().stream()
            .map(taint -> new Site.Taint(taint.getKey(), text(taint.getValue()), taint.getEffect()))
            .toList(),
        new TreeMap<>(node.getMetadata().getLabels()),
        cpus,
        requested.map(all -> Math.max(0, cpus - all.getOrDefault(name, 0L))).orElse(null),
        memory == null ? 0 : memory.getNumericalAmount().longValue(),
        text(system.getArchitecture()),
        text(system.getOperatingSystem()),
        text(system.getOsImage()));
  }

  /** What the scheduler sets aside for a pod, in thousandths of a CPU. */
  static long requestOf(PodSpec pod) {
    long sidecars = 0;
    long whileStarting = 0;
    for (Container init : pod.getInitContainers()) {
      long own = requestOf(init.getResources());
      whileStarting = Math.max(whileStarting, sidecars + own);
      if ("Always".equals(init.getRestartPolicy())) {
        sidecars += own;
      }
    }
    long whileRunning =
        sidecars
            + pod.getContainers().stream().mapToLong(any -> requestOf(any.getResources())).sum();
    // A request for the pod as a whole is never less than those of its containers.
    return Math.max(requestOf(pod.getResources()), Math.max(whileStarting, whileRunning))
        + milliCpus(pod.getOverhead());
  }

  /** All that {@link #of} reads. A node's list of images is most of its size. */
  static Node slim(Node node) {
    node.getMetadata().setManagedFields(List.of());
    node.getMetadata().setAnnotations(Map.of());
    if (node.getStatus() != null) {
      node.getStatus().setImages(List.of());
    }
    return node;
  }

  /** A pod with the same node and the same request, and nothing else. */
  static Pod slim(Pod pod) {
    return new PodBuilder()
        .withNewMetadata()
        .withName(pod.getMetadata().getName())
        .withNamespace(pod.getMetadata().getNamespace())
        .withResourceVersion(pod.getMetadata().getResourceVersion())
        .endMetadata()
        .withNewSpec()
        .withNodeName(pod.getSpec().getNodeName())
        .addToOverhead(CPU, new Quantity(requestOf(pod.getSpec()) + "m"))
        .endSpec()
        .build();
  }

  private static long requestOf(@Nullable ResourceRequirements resources) {
    return resources == null ? 0 : milliCpus(resources.getRequests());
  }

  private static long milliCpus(Map<String, Quantity> amounts) {
    Quantity cpus = amounts.get(CPU);
    return cpus == null
        ? 0
        : cpus.getNumericalAmount().movePointRight(3).setScale(0, RoundingMode.UP).longValue();
  }

  private static String text(@Nullable String value) {
    return requireNonNullElse(value, "");
  }
}
