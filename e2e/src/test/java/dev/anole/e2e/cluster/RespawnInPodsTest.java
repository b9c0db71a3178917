package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Spawns and replacements by plain MPI programs, where it matters which pod a rank is in. */
@Tag("thorough")
class RespawnInPodsTest {
  private static final String HEALING = ClusterJob.PROGRAMS + ", workers: 3, recovery: Spawn";

  private final Namespace namespace = new Namespace("restricted");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  void aJobGrowsByNewPodsAndItsFirstRanksRunOn() {
    String spec =
        ", workers: 2, maxWorkers: 4, command: [sh, -c, 'echo start on $ANOLE_WORKER; exec dynamic grow 2']";
    ClusterJob job = namespace.submit("job", ClusterJob.PROGRAMS + spec);
    assertThat(awaitSuccess(job, 0).lines())
        .anyMatch(line -> line.endsWith("members 4"))
        .anyMatch(line -> line.endsWith("child 0 on job-worker-2"))
        .anyMatch(line -> line.endsWith("child 1 on job-worker-3"))
        .filteredOn(line -> line.contains("start on"))
        .hasSize(2);
  }

  @Test
  void aReplacementStartsInThePodWhoseOnlyRankDied() {
    ClusterJob job =
        namespace.submit("job", HEALING + ", command: [respawn, replace-on-same-host, '1']");
    assertThat(awaitSuccess(job, 0))
        .contains("step 10: rank 1 on job-worker-1", "3 ranks, 1 losses, total 60");
  }

  @Test
  void aReplacementInANewPodTakesTheLostRanksPlace() {
    ClusterJob job = namespace.submit("job", HEALING + ", command: [respawn, replace, outside]");
    job.follow().awaitMatches("step 5: rank", 3);
    namespace.forceDelete("job-worker-1");
    assertThat(awaitSuccess(job, 1))
        .contains("step 10: rank 1 on job-worker-3", "3 ranks, 1 losses, total 60");
  }

  private static String awaitSuccess(ClusterJob job, int replacements) {
    JsonNode status = job.awaitEnd("Succeeded");
    assertThat(status.path("restarts").asInt(-1)).isZero();
    assertThat(status.path("replacements").asInt(-1)).isEqualTo(replacements);
    return job.follow().awaitAll();
  }
}
