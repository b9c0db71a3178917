package dev.anole.operator.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.Site;
import dev.anole.operator.Scene;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteNodesTest {
  private static final Node NODE =
      Scene.JSON.unmarshal(
          """
          metadata: {name: n1, labels: {zone: a}}
          spec: {unschedulable: true, taints: [{key: gpu, effect: NoSchedule}]}
          status:
            allocatable: {cpu: 7500m, memory: 2Ki}
            conditions: [{type: Ready, status: "True"}]
            nodeInfo: {architecture: amd64, operatingSystem: linux, osImage: Debian}
          """,
          Node.class);

  @Test
  void aNodeIsDescribed() {
    assertThat(SiteNodes.of(SiteNodes.slim(NODE), Optional.of(Map.of("n1", 500L))))
        .isEqualTo(
            new Site.Node(
                "n1",
                true,
                false,
                List.of(new Site.Taint("gpu", "", "NoSchedule")),
                Map.of("zone", "a"),
                7500,
                7000L,
                2048,
                "amd64",
                "linux",
                "Debian"));
  }

  @Test
  void freeCpusAreNotGuessed() {
    assertThat(SiteNodes.of(NODE, Optional.empty()).freeMilliCpus()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "containers: [{}] | 0",
        "containers: [{ONE}, {ONE}], overhead: {cpu: 250m} | 2250",
        "containers: [{ONE}], initContainers: [{ONE}] | 1000",
        "containers: [{}], initContainers: [{ONE, restartPolicy: Always}, {ONE}] | 2000",
        "containers: [{}], ONE | 1000"
      })
  void aPodCountsAsForTheScheduler(String spec, long milliCpus) {
    Pod pod =
        Scene.JSON.unmarshal(
            "metadata: {name: p}\nspec: {"
                + spec.replace("ONE", "resources: {requests: {cpu: '1'}}")
                + "}",
            Pod.class);

    assertThat(SiteNodes.requestOf(SiteNodes.slim(pod).getSpec())).isEqualTo(milliCpus);
  }
}
