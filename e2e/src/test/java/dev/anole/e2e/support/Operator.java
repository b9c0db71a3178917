package dev.anole.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
        .filter(pod -> holders.contains(pod.getMetadata().getName()))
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

  /** Removes every replica at once. */
  public static void killAll() {
    Namespace.API.pods().inNamespace(NAMESPACE).withGracePeriod(0).delete();
  }

  /** Waits until a standby could take over, and no replica is on its way out. */
  public static void awaitStandby() {
    Namespace.eventually()
        .until(
            Operator::replicas,
            pods ->
                pods.size() > 1
                    && pods.stream()
                        .allMatch(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion()));
  }

  /**
   * Upgrades the release to the chart's defaults and these values, each as Helm's --set takes it.
   */
  public static void configure(String... values) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "helm",
                "upgrade",
                "anole",
                Repository.path("helm/anole").toString(),
                "--reset-values",
                "--wait"));
    command.addAll(
        List.of("--namespace", NAMESPACE, "--kubeconfig", System.getenv("ANOLE_TEST_KUBECONFIG")));
    Stream.of(values).forEach(value -> command.addAll(List.of("--set", value)));
    Command.Result result = Command.run(new ProcessBuilder(command));
    assertThat(result.code()).as(result.output()).isZero();
    awaitStandby();
    pod();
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
