package dev.anole.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.List;
import java.util.Optional;

/** The installed operator. */
public final class Operator {
  public static final String NAMESPACE = "anole-system";

  private Operator() {}

  public static List<Pod> replicas() {
    return Namespace.API.pods().inNamespace(NAMESPACE).list().getItems();
  }

  /** The replica that leads, if one does and is ready. */
  public static Optional<Pod> leader() {
    List<String> holders =
        Namespace.API.leases().inNamespace(NAMESPACE).list().getItems().stream()
            .map(lease -> lease.getSpec().getHolderIdentity())
            .toList();
    List<Pod> replicas = replicas();
    return replicas.stream()
        .filter(pod -> replicas.size() == 1 || holders.contains(pod.getMetadata().getName()))
        .filter(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion())
        .findFirst();
  }

  /** Waits for a leader. */
  public static Pod pod() {
    return Namespace.eventually().until(Operator::leader, Optional::isPresent).orElseThrow();
  }

  /** Removes the leader. Its Deployment starts another replica. */
  public static void kill() {
    Namespace.API.resource(pod()).withGracePeriod(0).delete();
  }

  /** The nodes on which the leader is not. */
  public static List<String> nodesOfOthers() {
    String own = pod().getSpec().getNodeName();
    return Nodes.names().stream().filter(name -> !name.equals(own)).toList();
  }

  /** From the leader, through the API server's proxy. */
  public static String get(String path) {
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
