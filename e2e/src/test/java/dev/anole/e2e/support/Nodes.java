package dev.anole.e2e.support;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.List;

/** The cluster's nodes, as Kubernetes sees them. */
public final class Nodes {
  private Nodes() {}

  public static List<String> names() {
    return Namespace.API.nodes().list().getItems().stream()
        .map(node -> node.getMetadata().getName())
        .toList();
  }

  public static boolean isReady(String name) {
    return Readiness.isNodeReady(get(name));
  }

  public static long allocatable(String name, String resource) {
    return get(name).getStatus().getAllocatable().get(resource).getNumericalAmount().longValue();
  }

  /** Waits until the scheduler may use the node, and the API server reaches its kubelet. */
  public static void awaitUsable(String name) {
    Namespace.eventually()
        .ignoreExceptions()
        .alias(name + " to be usable")
        .until(
            () ->
                isReady(name)
                    && get(name).getSpec().getTaints().stream()
                        .noneMatch(taint -> taint.getKey().startsWith("node.kubernetes.io/"))
                    && "ok".equals(Namespace.API.raw("/api/v1/nodes/" + name + "/proxy/healthz")));
  }

  static void setCordoned(String name, boolean cordoned) {
    Namespace.API
        .nodes()
        .withName(name)
        .patch(
            PatchContext.of(PatchType.JSON_MERGE),
            "{\"spec\": {\"unschedulable\": %s}}".formatted(cordoned));
  }

  private static Node get(String name) {
    return Namespace.API.nodes().withName(name).get();
  }
}
