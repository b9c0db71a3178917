package dev.anole.crds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SiteTest {
  @Test
  void fiveThousandNodesFitAndComeBack() throws IOException {
    Site site = site(null, nodes(5000, 0));

    assertThat(SiteConfigMap.decode(SiteConfigMap.encode(site))).isEqualTo(site);
  }

  @Test
  void nodesThatDoNotFitAreCounted() throws IOException {
    String text = SiteConfigMap.encode(site(null, nodes(2000, 40)));

    Site read = SiteConfigMap.decode(text);

    assertThat(Base64.getDecoder().decode(text).length)
        .isLessThanOrEqualTo(SiteConfigMap.MOST_BYTES);
    assertThat(read.omittedNodes()).isPositive().isEqualTo(2000 - read.nodes().size());
  }

  @Test
  void aStoreNeedsAClassThatExistsOrAClaim() {
    Site site = site(new Site.Storage(List.of("fast"), null, "10Gi"), List.of());

    assertThat(site.storageProblem(null).orElseThrow())
        .contains("no default StorageClass", ": fast");
    assertThat(site.storageProblem(new StoreSpec(null, "slow", null)).orElseThrow())
        .contains("no StorageClass slow");
    assertThat(site.storageProblem(new StoreSpec(null, "fast", null))).isEmpty();
    assertThat(site.storageProblem(new StoreSpec("mine", null, null))).isEmpty();
    assertThat(Site.DEFAULT.storageProblem(null)).isEmpty();
  }

  private static Site site(Site.Storage storage, List<Site.Node> nodes) {
    Site usual = Site.DEFAULT;
    return new Site(
        "1", usual.toolchainImage(), usual.flavours(), usual.facts(), storage, nodes, 0, 0, 0);
  }

  /** Each has 30 labels that all share, and some of its own. */
  private static List<Site.Node> nodes(int count, int ownLabels) {
    Random random = new Random(1);
    List<Site.Node> nodes = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      String name = "pool-" + Long.toHexString(random.nextLong()) + ".compute.internal";
      Map<String, String> labels = new TreeMap<>(Map.of("kubernetes.io/hostname", name));
      for (int label = 0; label < 30 + ownLabels; label++) {
        labels.put(
            "feature.node.kubernetes.io/f" + label,
            label < 30 ? "true" : Long.toHexString(random.nextLong()));
      }
      nodes.add(
          new Site.Node(
              name,
              true,
              true,
              List.of(),
              labels,
              64_000,
              (long) random.nextInt(64_000),
              1L << 38,
              "amd64",
              "linux",
              "Debian"));
    }
    return nodes;
  }
}
