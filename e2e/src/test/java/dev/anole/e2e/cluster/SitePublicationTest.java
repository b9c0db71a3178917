package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.crds.Site;
import dev.anole.crds.SiteConfigMap;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Nodes;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.User;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What someone with only the namespace role learns of the cluster. */
@Tag("thorough")
class SitePublicationTest extends FaultTest {
  @TempDir Path folder;

  @Test
  void itFollowsTheClusterAndIsOtherwiseLeftAlone() {
    try (KubernetesClient user = user()) {
      assertThatThrownBy(() -> user.nodes().list()).isInstanceOf(KubernetesClientException.class);
      String node = Nodes.names().getFirst();
      faults.cordon(node);

      Site site =
          awaitSite(
              user,
              any ->
                  any.nodes().stream()
                      .anyMatch(one -> one.name().equals(node) && !one.schedulable()));

      assertThat(site.nodes())
          .extracting(Site.Node::name)
          .containsExactlyInAnyOrderElementsOf(Nodes.names());
      assertThat(site.nodes()).anyMatch(one -> one.freeMilliCpus() < one.milliCpus());
      assertThat(site.flavours()).isEqualTo(Site.DEFAULT.flavours());
      assertThat(site.toolchainImage()).isEqualTo(Site.DEFAULT.toolchainImage());
      assertThat(site.facts()).isEqualTo(Site.DEFAULT.facts());
      AtomicReference<String> version = new AtomicReference<>(version());
      Namespace.eventually()
          .during(Duration.ofSeconds(21))
          .until(() -> version.getAndSet(version()).equals(version.get()));
    }
  }

  @Test
  void aReleaseForOneNamespacePublishesThereAndRunsStores() {
    try (KubernetesClient user = user()) {
      Operator.configure("watchNamespaces={" + namespace.name + "}", "site.lrmsType=pbs");

      Site site = awaitSite(user, any -> any.facts().lrmsType().equals("pbs"));

      assertThat(site.nodes()).isNotEmpty().allMatch(node -> node.freeMilliCpus() == null);
      namespace
          .submit("job", ClusterJob.EXAMPLES + ", workers: 1, command: [hello], output: {}")
          .awaitEnd("Succeeded");
    } finally {
      Operator.configure();
    }
  }

  private Site awaitSite(KubernetesClient user, Predicate<Site> wanted) {
    return Namespace.eventually()
        .until(
            () -> SiteConfigMap.read(user, namespace.name), site -> site.filter(wanted).isPresent())
        .orElseThrow();
  }

  private static String version() {
    return Namespace.API
        .configMaps()
        .inNamespace(SiteConfigMap.PUBLIC)
        .withName(SiteConfigMap.NAME)
        .get()
        .getMetadata()
        .getResourceVersion();
  }

  private KubernetesClient user() {
    return new KubernetesClientBuilder()
        .withConfig(Config.fromKubeconfig(User.kubeconfig(namespace, folder).toFile()))
        .build();
  }
}
