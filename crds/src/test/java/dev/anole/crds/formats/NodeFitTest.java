package dev.anole.crds.formats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeFitTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spares: 0                                                   | small-1 small-2 large
          resources: {requests: {cpu: 2500m}}                         | large
          resources: {limits: {memory: 5Gi}}                          | small-2 large
          template: {spec: {nodeSelector: {mpi.anole.dev/queue: long}}} | large
          template: {spec: {tolerations: [{operator: Exists}]}}       | small-1 small-2 large control
          template: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: mpi.anole.dev/queue, operator: DoesNotExist}]}]}}}}} | small-1 small-2
          """)
  void listsTheNodesThatCouldHoldAWorker(String field, String nodes) {
    assertThat(fit(field).matches(Examples.SITE))
        .extracting(match -> match.node().name())
        .containsExactly(nodes.split(" ", -1));
  }

  @Test
  void namesWhatNoNodeHas() {
    assertThat(fit("resources: {requests: {cpu: 64}}").refusal(Examples.SITE).message())
        .isEqualTo("nothing meets the request of cpu 64");
  }

  private static NodeFit fit(String field) {
    return new NodeFit(
        Examples.yaml(
                "{apiVersion: mpi.anole.dev/v1, kind: MPIJob, metadata: {name: a}, spec: {image: i, command: [c], workers: 1, "
                    + field
                    + "}}")
            .jobs()
            .getFirst());
  }
}
