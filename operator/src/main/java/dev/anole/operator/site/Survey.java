package dev.anole.operator.site;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.anole.crds.Site;
import dev.anole.operator.OperatorConfig;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks at the cluster beyond the jobs, as far as the chart allows. */
@Singleton
public class Survey {
  private static final List<String> MARKS_OF_THE_DEFAULT =
      List.of(
          "storageclass.kubernetes.io/is-default-class",
          "storageclass.beta.kubernetes.io/is-default-class");

  private final KubernetesClient client;
  private final OperatorConfig config;
  private final Watched<Node> nodes;
  private final Watched<Pod> pods;

  Survey(KubernetesClient client, OperatorConfig config) {
    this.client = client;
    this.config = config;
    nodes = new Watched<>(client.nodes(), SiteNodes::slim);
    pods =
        new Watched<>(
            client
                .pods()
                .inAnyNamespace()
                .withoutField("status.phase", "Succeeded")
                .withoutField("status.phase", "Failed"),
            SiteNodes::slim);
  }

  /** Asks the API server, since a class may have been applied together with its first job. */
  public Optional<Site.Storage> storage() {
    if (!config.survey()) {
      return Optional.empty();
    }
    List<ObjectMeta> classes =
        client.storage().v1().storageClasses().list().getItems().stream()
            .map(StorageClass::getMetadata)
            .toList();
    // Of several defaults, Kubernetes takes the newest.
    Optional<String> clustersDefault =
        classes.stream()
            .filter(
                any ->
                    MARKS_OF_THE_DEFAULT.stream()
                        .map(any.getAnnotations()::get)
                        .anyMatch("true"::equals))
            .max(Comparator.comparing(ObjectMeta::getCreationTimestamp))
            .map(ObjectMeta::getName);
    return Optional.of(
        new Site.Storage(
            classes.stream().map(ObjectMeta::getName).sorted().toList(),
            config.storeClass().or(() -> clustersDefault).orElse(null),
            config.storeSize()));
  }

  List<Site.Node> nodes() {
    if (!config.survey()) {
      return List.of();
    }
    Optional<Map<String, Long>> requested =
        config.freeCpus() ? Optional.of(requestedByNode()) : Optional.empty();
    return nodes.list().stream()
        .map(node -> SiteNodes.of(node, requested))
        .sorted(Comparator.comparing(Site.Node::name))
        .toList();
  }

  private Map<String, Long> requestedByNode() {
    return pods.list().stream()
        .map(Pod::getSpec)
        .filter(pod -> pod.getNodeName() != null)
        .collect(groupingBy(pod -> pod.getNodeName(), summingLong(SiteNodes::requestOf)));
  }
}
