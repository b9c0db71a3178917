package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A job that cannot start says why. */
@Tag("cluster")
class WaitingTest {
  private final Namespace namespace = new Namespace("baseline");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  void forANodeThatFits() {
    ClusterJob job =
        namespace.submit(
            "large",
            ClusterJob.EXAMPLES
                + ", workers: 1, command: [hello], resources: {requests: {cpu: '9000'}}");
    awaitMessage(job, "large-worker-0.*Insufficient cpu");
  }

  @Test
  void forItsImage() {
    awaitMessage(
        namespace.submit("absent", "image: 'anole.test/absent:1', workers: 1, command: [hello]"),
        "absent-worker-0.*anole.test/absent:1");
  }

  @Test
  void forQuotaAndRunsOnceThereIsRoom() {
    limitPodsTo(2);
    ClusterJob job =
        namespace.submit("quota", ClusterJob.EXAMPLES + ", workers: 2, command: [hello]");
    awaitMessage(job, "exceeded quota");
    namespace.kubectl("delete", "quota", "pods");
    job.awaitEnd("Succeeded");
  }

  @Test
  void butASpawnWaitsOnlyUntilItsTimeout() {
    limitPodsTo(3);
    ClusterJob job =
        namespace.submit(
            "late",
            ClusterJob.PROGRAMS
                + ", workers: 2, maxWorkers: 3, spawnTimeout: 3s, command: [dynamic, refused, dynamic, '1']");
    job.awaitEnd("Succeeded");
    assertThat(job.follow().awaitAll())
        .contains("within spawnTimeout (3s)", "spawn failed on 2 ranks");
  }

  private void limitPodsTo(int count) {
    namespace.kubectl("create", "quota", "pods", "--hard=pods=" + count);
    namespace.kubectl("wait", "quota/pods", "--for=jsonpath={.status.used.pods}=0");
  }

  private static void awaitMessage(ClusterJob job, String regex) {
    JsonNode status =
        job.awaitStatus(
            seen -> Pattern.compile(regex).matcher(seen.path("message").asText()).find());
    assertThat(status.path("phase").asText()).isEqualTo("Starting");
  }
}
