package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.LocalCluster;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Nodes that are dead while Kubernetes calls them healthy, and nodes that only seemed dead. */
@Tag("thorough")
class AvoidanceTest extends FaultTest {
  @Test
  void podsThatAreSentToADeadNodeAreGivenUpAtNoCost() {
    String dead = victimNode();
    String there = Placement.preferablyOn(dead);
    faults.cutNode(dead);

    Tally tally = Tally.named("job", 2).with("failureLimit: 0").withPod(there).submit(namespace);
    ClusterJob other =
        namespace.submit(
            "other",
            "%s, workers: 1, command: [hello], launcher: {%s}"
                .formatted(ClusterJob.EXAMPLES, there));

    assertThat(tally.awaitRunning().holders()).noneMatch(holder -> nodeOf(holder).equals(dead));
    assertThat(tally.job().status().at("/provisioning/suspectNodes/0/node").asText())
        .isEqualTo(dead);
    tally.finish(0, 0);
    assertThat(other.awaitEnd("Succeeded").path("epoch").asInt()).isEqualTo(2);
    awaitGone("other-launcher", "job-worker-0", "job-worker-1");
  }

  @Test
  void aJobThatHasOnlyOneNodeGoesBackToIt() {
    Tally tally =
        Tally.named("job", 2)
            .with("workerLease: 2s, failureLimit: 1")
            .withPod(Placement.on(victimNode()))
            .submit(namespace)
            .awaitRunning();
    Tally.Holder frozen = tally.holders().get(1);

    // A pod's status names its container only some time after that has started.
    Namespace.eventually()
        .until(
            () ->
                LocalCluster.signal(
                    namespace.pod(frozen.worker()), "SIGSTOP", LocalCluster.Reach.ALL_PROCESSES));

    tally.job().awaitMessage("job-worker-2 cannot be scheduled");
    tally.awaitSuccessor(1, frozen);
    tally.finish(1, 1);
  }
}
