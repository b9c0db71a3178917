package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Transcript;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** heat, with 4 workers of 2 slots, loses pods in a namespace that enforces "restricted". */
@Tag("cluster")
class HealingTest {
  private static final int STEPS = 3000;
  private static final int SIZE = 128;
  private static final int RANKS = 8;

  private final Namespace namespace = new Namespace("restricted");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  void aForceDeletedPodIsReplacedByANewOne() {
    loseThePodsOf(0, 5);
  }

  @Test
  void thePodOfRankZeroIsReplacedByASpare() {
    loseThePodsOf(1, 0);
  }

  @Test
  void aReplacementIsReplacedInTurn() {
    loseThePodsOf(1, 3, 3);
  }

  private void loseThePodsOf(int spares, int... victims) {
    ClusterJob job =
        namespace.submit(
            "heat",
            "%s, workers: 4, slotsPerWorker: 2, spares: %d, recovery: Spawn, command: [heat, --steps, '%d', --size, '%d', --pace, '3']"
                .formatted(ClusterJob.EXAMPLES, spares, STEPS, SIZE));
    Transcript log = job.follow();
    List<Heat.Rank> before = Heat.awaitComputing(log, RANKS, 0);
    for (int loss = 1; loss <= victims.length; loss++) {
      String victim = before.get(victims[loss - 1]).host();
      Map<String, String> others =
          new HashMap<>(
              Namespace.eventually()
                  .until(() -> job.pods("worker"), pods -> pods.containsKey(victim)));
      others.remove(victim);
      Set<String> spare = job.pods("spare").keySet();
      namespace.kubectl("delete", "pod", victim, "--force", "--grace-period=0");

      List<Heat.Rank> after = Heat.awaitComputing(log, RANKS, loss);
      assertThat(after)
          .containsAll(before.stream().filter(rank -> !rank.host().equals(victim)).toList());
      assertThat(after.stream().map(Heat.Rank::host)).doesNotContain(victim).containsAll(spare);
      assertThat(job.pods("worker")).containsAllEntriesOf(others);
      before = after;
    }

    JsonNode status = job.awaitEnd("Succeeded");
    assertThat(Heat.checksums(log)).containsExactly(Heat.expectedChecksum(STEPS, SIZE));
    assertThat(status.path("replacements").asInt()).isEqualTo(victims.length);
    assertThat(status.path("lostRanks").asInt()).isEqualTo(2 * victims.length);
    assertThat(status.path("restarts").asInt(-1)).isZero();
    assertThat(namespace.kubectl("get", "mj", "heat"))
        .containsPattern(
            "PHASE +WORKERS +REPLACEMENTS +AGE\nheat +Succeeded +\\d+ +" + victims.length + " ");
    Namespace.eventually()
        .untilAsserted(
            () ->
                assertThat(job.eventReasons())
                    .contains("Started", "WorkerLost", "WorkerReplaced", "Healed"));
    // Only the launcher stays, for its log.
    Namespace.eventually().until(() -> namespace.pods().size() == 1);
    assertThat(namespace.kubectl("logs", "heat-launcher"))
        .contains("heat: checksum")
        .doesNotContain("shmem:"); // Replacements have shared memory too.
  }
}
