package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.Transcript;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Users bring their own images. */
@Tag("cluster")
class ImagesTest {
  private final Namespace namespace = new Namespace("baseline");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  void unmodifiedMpi4pySpawnsOntoNewPodsInAnImageThatKnowsNothingOfAnole() {
    namespace.kubectl(
        "create",
        "configmap",
        "pi",
        "--from-file",
        Repository.path("examples/mpi4py/pi.py").toString());
    namespace.apply(
        Repository.read("examples/mpi4py/job.yaml").replaceFirst("image: .*", ClusterJob.FOREIGN));
    ClusterJob job = new ClusterJob(namespace, "pi");
    job.awaitEnd("Succeeded");
    assertThat(job.follow().awaitAll())
        .contains("pi is 3.1415926536 from 3 workers on hosts pi-worker-1,pi-worker-2,pi-worker-3");
  }

  @Test
  void theAgentNeedsNoPrivilegeAndNoWritableRoot() {
    ClusterJob job =
        namespace.submit(
            "locked",
            ClusterJob.FOREIGN
                + """
                , workers: 2, slotsPerWorker: 2, command: [sh, -c, 'touch /tmp/x || echo $(id -u) $WORD $PWD; exec hello'],
                  env: [{name: WORD, value: grüß}], workingDir: /usr,
                  template: {spec: {containers: [{name: main, securityContext: {readOnlyRootFilesystem: true,
                    runAsUser: 12345, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}""");
    job.awaitEnd("Succeeded");
    Transcript log = job.follow();
    assertThat(log.awaitAll()).contains("12345 grüß /usr", "Read-only file system");
    assertThat(log.matches("hello from rank \\d of 4 on locked-worker-[01]")).hasSize(4);
  }

  @Test
  void theHelloExampleRunsAsItIs() {
    namespace.apply(Repository.read("examples/hello/job.yaml"));
    ClusterJob job = new ClusterJob(namespace, "hello");
    assertThat(job.awaitEnd("Succeeded").path("exitCode").asInt(-1)).isZero();
    assertThat(job.follow().awaitMatches("hello from rank", 4)).hasSize(4);
  }
}
