package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.LocalCluster;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import io.fabric8.kubernetes.api.model.Pod;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The operator's standby takes over from its leader, and serves a job that has not noticed. */
class HandoverTest extends FaultTest {
  @Test
  @Tag("cluster")
  void whenTheLeaderIsDeleted() {
    Operator.awaitStandby();
    Pod leader = Operator.pod();
    Pod standby = standbyOf(leader);
    ClusterJob job =
        namespace.submit("job", ClusterJob.EXAMPLES + ", workers: 1, command: [sleep, '600']");
    job.awaitPhase("Running");

    Namespace.API.resource(leader).delete();
    awaitLeader(standby);
    namespace.forceDelete("job-worker-0");

    JsonNode status = job.awaitStatus(seen -> seen.path("restarts").asInt() == 1);
    assertThat(status.path("epoch").asInt()).isEqualTo(1);
  }

  @Test
  @Tag("thorough")
  void whenTheLeadersNodeIsCut() {
    Operator.awaitStandby();
    Pod leader = Operator.pod();
    Pod standby = standbyOf(leader);
    String safe = Placement.nodeOf(standby);
    assertThat(safe).isNotEqualTo(Placement.nodeOf(leader));
    String there = Placement.on(safe);
    Tally tally =
        Tally.named("job", 2)
            .with("recovery: Spawn, launcher: {" + there + "}")
            .withPod(there)
            .submit(namespace)
            .awaitRunning();
    Tally.Holder doomed = tally.holders().get(1);

    Faults.Fault cut = faults.cutNode(Placement.nodeOf(leader));
    namespace.forceDelete(doomed.worker());
    tally.awaitSuccessor(1, doomed);
    cut.end();

    assertThat(tally.finish(1, 0).path("epoch").asInt()).isEqualTo(1);
    awaitLeader(standby);
    assertThat(
            Namespace.API
                .resource(leader)
                .get()
                .getStatus()
                .getContainerStatuses()
                .getFirst()
                .getRestartCount())
        .isEqualTo(leader.getStatus().getContainerStatuses().getFirst().getRestartCount());
  }

  @Test
  @Tag("thorough")
  void whenTheLeaderFreezesAndLaterWakes() {
    Operator.awaitStandby();
    Pod leader = Operator.pod();
    Pod standby = standbyOf(leader);
    Tally tally = Tally.named("job", 2).with("recovery: Spawn").submit(namespace).awaitRunning();
    Tally.Holder doomed = tally.holders().get(1);

    assertThat(LocalCluster.signal(leader, "SIGSTOP", LocalCluster.Reach.FIRST_PROCESS)).isTrue();
    try {
      namespace.forceDelete(doomed.worker());
      tally.awaitSuccessor(1, doomed);
    } finally {
      LocalCluster.signal(leader, "SIGCONT", LocalCluster.Reach.FIRST_PROCESS);
    }

    assertThat(tally.finish(1, 0).at("/history/nextWorker").asInt()).isEqualTo(3);
    awaitLeader(standby);
  }

  private static Pod standbyOf(Pod leader) {
    return Operator.replicas().stream()
        .filter(pod -> !nameOf(pod).equals(nameOf(leader)))
        .findFirst()
        .orElseThrow();
  }

  private static void awaitLeader(Pod expected) {
    Namespace.eventually().until(() -> nameOf(Operator.pod()).equals(nameOf(expected)));
  }

  private static String nameOf(Pod pod) {
    return pod.getMetadata().getName();
  }
}
