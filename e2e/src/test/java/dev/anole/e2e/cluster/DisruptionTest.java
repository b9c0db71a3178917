package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.Transcript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Losses other than a deleted worker. */
@Tag("thorough")
class DisruptionTest {
  private static final int STEPS = 6000;
  private static final int SIZE = 96;
  private static final String HEAT =
      "%s, workers: 3, command: [heat, --steps, '%d', --size, '%d', --pace, '3']"
          .formatted(ClusterJob.EXAMPLES, STEPS, SIZE);

  private final Namespace namespace = new Namespace("baseline");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  void byDefaultALostPodRestartsTheRanksOnTheOthers() {
    ClusterJob job = namespace.submit("heat", HEAT);
    Transcript log = job.follow();
    Heat.awaitComputing(log, 3, 0);
    Map<String, String> others = new HashMap<>(job.pods("worker"));
    others.remove("heat-worker-1");
    namespace.kubectl("delete", "pod", "heat-worker-1");
    Heat.awaitComputing(log, 6, 0);
    assertThat(job.pods("worker")).containsAllEntriesOf(others);
    assertFinished(job, log, 1, 1);
  }

  @Test
  void aLostLauncherRestartsTheRanksOnTheSamePods() {
    ClusterJob job = namespace.submit("heat", HEAT + ", recovery: Spawn");
    Heat.awaitComputing(job.follow(), 3, 0);
    Map<String, String> workers = job.pods("worker");
    namespace.forceDelete("heat-launcher");
    Transcript log = namespace.follow("heat-launcher-2");
    Heat.awaitComputing(log, 3, 0);
    assertThat(job.pods("worker")).isEqualTo(workers);
    assertFinished(job, log, 0, 1);
  }

  @Test
  void aJobHealsWhileTheOperatorRestarts() {
    ClusterJob job = namespace.submit("heat", HEAT + ", recovery: Spawn");
    Transcript log = job.follow();
    Heat.awaitComputing(log, 3, 0);
    Operator.kill();
    namespace.forceDelete("heat-worker-2");
    assertFinished(job, log, 1, 0);
  }

  @Test
  void aNodeThatIsCutOffIsFoundByItsLease() {
    assumeTrue(Command.run(cluster("status")).code() == 0, "only the local cluster can cut a node");
    String victim = Operator.nodesOfOthers().getFirst();
    String avoidVictim =
        "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: NotIn, values: [%s]}]}]}}}"
            .formatted(victim);
    String spread =
        "template: {spec: {containers: [{name: main}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {mpi.anole.dev/role: worker}}}]}}";
    ClusterJob job =
        namespace.submit(
            "heat",
            HEAT
                + ", recovery: Spawn, workerLease: 4s, launcher: {"
                + avoidVictim
                + "}, "
                + spread);
    Transcript log = job.follow();
    Heat.awaitComputing(log, 3, 0);
    String number = victim.replace("node", "");
    // The scheduler would otherwise put the replacement on the node, which it still takes for well.
    namespace.kubectl("cordon", victim);
    try {
      assertThat(Command.run(cluster("cut-node", number)).code()).isZero();
      log.awaitMatch("was lost: it was silent for 4s");
      assertFinished(job, log, 1, 0);
    } finally {
      Command.run(cluster("heal-node", number));
      namespace.kubectl("uncordon", victim);
      namespace.kubectl("wait", "node/" + victim, "--for=condition=Ready", "--timeout=100s");
    }
  }

  @Test
  void deletingAJobRemovesAllThatItOwns() {
    Heat.awaitComputing(namespace.submit("heat", HEAT + ", spares: 1").follow(), 3, 0);
    namespace.kubectl("delete", "mj", "heat");
    Namespace.eventually()
        .until(() -> namespace.kubectl("get", "pods,secrets", "--output=name").isEmpty());
  }

  private static ProcessBuilder cluster(String... arguments) {
    List<String> command = new ArrayList<>(List.of(Repository.path("e2e/cluster").toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  private static void assertFinished(
      ClusterJob job, Transcript log, int replacements, int restarts) {
    JsonNode status = job.awaitEnd("Succeeded");
    assertThat(Heat.checksums(log)).containsExactly(Heat.expectedChecksum(STEPS, SIZE));
    assertThat(status.path("replacements").asInt(-1)).isEqualTo(replacements);
    assertThat(status.path("restarts").asInt(-1)).isEqualTo(restarts);
  }
}
