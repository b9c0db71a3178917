package dev.anole.e2e.cluster;

import dev.anole.e2e.support.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.List;

/** The installed operator's pod. */
final class Operator {
  private static final String NAMESPACE = "anole-system";

  private Operator() {}

  static Pod pod() {
    return Namespace.eventually()
        .until(
            () -> Namespace.API.pods().inNamespace(NAMESPACE).list().getItems(),
            pods -> pods.size() == 1 && Readiness.isPodReady(pods.getFirst()))
        .getFirst();
  }

  /** Its Deployment starts another. */
  static void kill() {
    Namespace.API.resource(pod()).withGracePeriod(0).delete();
  }

  static List<String> nodesOfOthers() {
    String own = pod().getSpec().getNodeName();
    return Namespace.API.nodes().list().getItems().stream()
        .map(node -> node.getMetadata().getName())
        .filter(name -> !name.equals(own))
        .toList();
  }

  /** Through the API server's proxy. */
  static String get(String path) {
    Pod pod = pod();
    int port =
        pod.getSpec().getContainers().getFirst().getPorts().stream()
            .filter(any -> any.getName().equals("http"))
            .findFirst()
            .orElseThrow()
            .getContainerPort();
    return Namespace.API.raw(
        "/api/v1/namespaces/%s/pods/%s:%d/proxy%s"
            .formatted(NAMESPACE, pod.getMetadata().getName(), port, path));
  }
}
