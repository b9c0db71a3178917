package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("cluster")
class OperatorTest {
  private static final String HELLO = ClusterJob.EXAMPLES + ", workers: 1, command: [hello]";

  private final Namespace namespace = new Namespace("baseline");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  void servesHealthAndMetrics() {
    namespace.submit("good", HELLO).awaitEnd("Succeeded");
    assertThat(Operator.get("/q/health")).containsPattern("\"status\": ?\"UP\"");
    assertThat(Operator.get("/q/metrics"))
        .containsPattern("anole_jobs\\{phase=\"Succeeded\",?} [1-9]")
        .contains("anole_replacements_total");
  }

  @Test
  void aJobThatCannotBeDecodedDoesNotStopTheOthers() {
    String field = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/workingDir";
    patchDefinition(
        "[{op: replace, path: %s/type, value: array}, {op: add, path: %<s/items, value: {type: string}}]"
            .formatted(field));
    try {
      String bad = ClusterJob.manifest("bad", HELLO + ", workingDir: [not, text]");
      Namespace.eventually()
          .until(() -> namespace.tryKubectl(bad, "create", "--filename", "-").code() == 0);
    } finally {
      patchDefinition(
          "[{op: replace, path: %s/type, value: string}, {op: remove, path: %<s/items}]"
              .formatted(field));
    }
    Operator.killAll(); // Their successors meet the job in their first list.
    namespace.submit("good", HELLO).awaitEnd("Succeeded");
    Namespace.eventually()
        .until(() -> new ClusterJob(namespace, "bad").eventReasons().contains("InvalidSpec"));
  }

  /** As Helm, so that its next upgrade meets no other owner of the fields. */
  private void patchDefinition(String patch) {
    namespace.kubectl(
        "patch",
        "crd",
        "mpijobs.mpi.anole.dev",
        "--type=json",
        "--field-manager=helm",
        "--patch",
        patch);
  }
}
