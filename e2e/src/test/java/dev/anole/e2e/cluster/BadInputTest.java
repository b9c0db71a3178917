package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("cluster")
class BadInputTest {
  private static final String HELLO = ClusterJob.EXAMPLES + ", command: [hello], ";

  private static Namespace namespace;

  @BeforeAll
  static void createNamespace() {
    namespace = new Namespace("baseline");
  }

  @AfterAll
  static void removeNamespace() {
    namespace.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "workers: 0 | spec.workers",
        "workers: four | spec.workers",
        "workers: 4, maxWorkers: 3 | maxWorkers",
        "workers: 2, slotsPerWorker: 2, ranks: 5 | ranks",
        "workers: 1, recovery: spawn | spec.recovery",
        "workers: 1, spawnTimeout: soon | spec.spawnTimeout",
        "workers: 1, workerLease: 100ms | workerLease",
        "workers: 1, restartOn: [0] | spec.restartOn[0]",
        "workers: 1, warning: {signal: SIGKILL} | spec.warning.signal",
        "workers: 1, warning: {grace: 0s} | spec.warning.grace",
        "workers: 1, deadline: 0s | spec.deadline",
        "workers: 1, script: date | script or command",
        "workers: 1, sandbox: {upload: true, files: [{path: a, text: b}]} | files or an upload",
        "workers: 1, sandbox: {files: [{path: a}]} | text or base64",
        "workers: 1, store: {size: big} | spec.store.size",
        "workers: 1, store: {claimName: mine, size: 1Gi} | store.claimName",
        "workers: 1, after: [Other] | spec.after[0]",
        "workers: 1, stallTimeout: 0s | stallTimeout",
        "workers: 1, slotPerWorker: 2 | spec.slotPerWorker"
      })
  void kubectlRefusesAWrongManifestAndNamesTheField(String spec, String field) {
    var result =
        namespace.tryKubectl(
            ClusterJob.manifest("wrong", HELLO + spec), "apply", "--filename", "-");
    assertThat(result.output()).contains(field);
    assertThat(result.code()).isNotZero();
  }

  @Test
  void aTemplateThatTheServerRejectsFailsTheJob() {
    String template =
        "template: {spec: {containers: [{name: main, volumeMounts: [{name: undeclared, mountPath: /data}]}]}}";
    assertFailure(namespace.submit("rejected", HELLO + "workers: 2, " + template), "undeclared");
  }

  @Test
  void aMissingExecutableFailsTheJob() {
    ClusterJob job =
        namespace.submit(
            "missing", ClusterJob.EXAMPLES + ", workers: 2, command: [no-such-program]");
    assertThat(assertFailure(job, "cannot run no-such-program").path("exitCode").asInt())
        .isEqualTo(127);
  }

  @Test
  void anImageWithoutGlibcFailsTheJob() {
    assertFailure(
        namespace.submit("musl", "image: 'anole-test/no-glibc:dev', workers: 2, command: [echo]"),
        "glibc");
  }

  @Test
  void theProgramsErrorIsInTheStatusAndItsOutputStays() {
    ClusterJob job =
        namespace.submit(
            "error", ClusterJob.PROGRAMS + ", workers: 2, command: [misbehave, abort, '7']");
    assertThat(assertFailure(job, "rank 1 on error-worker-1").path("exitCode").asInt())
        .isEqualTo(7);
    assertThat(job.follow().awaitAll()).contains("going wrong");
  }

  @Test
  void withoutRecoveryALostWorkerFailsTheJob() {
    ClusterJob job =
        namespace.submit(
            "none", ClusterJob.EXAMPLES + ", workers: 2, recovery: None, command: [sleep, '600']");
    job.awaitStatus(status -> status.path("phase").asText().equals("Running"));
    namespace.forceDelete("none-worker-1");
    assertFailure(job, "none-worker-1 was lost");
  }

  private static JsonNode assertFailure(ClusterJob job, String cause) {
    JsonNode status = job.awaitEnd("Failed");
    assertThat(status.path("message").asText()).contains(cause);
    return status;
  }
}
