package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Nodes;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kubernetes announces that it takes a worker away. */
class PlannedLossTest extends FaultTest {
  /** Were the loss to count, the job would fail. */
  private static final String NO_FAILURES = "failureLimit: 0";

  @Test
  @Tag("cluster")
  void anEvictionWarnsEveryRankAndLeavingWithZeroIsNoSuccess() {
    Tally tally =
        Tally.named("job", 2)
            .slots(2)
            .habit("leave")
            .with("warning: {}")
            .with(NO_FAILURES)
            .submit(namespace)
            .awaitRunning();
    Tally.Holder old = tally.holders().getLast();

    namespace.evict(old.worker());

    tally.awaitSuccessor(3, old);
    assertThat(tally.warned()).containsExactlyInAnyOrder(0, 1, 2, 3);
    tally.job().awaitEvents("Warned");
    tally.finish(1, 1);
  }

  @Test
  @Tag("thorough")
  void aDrainOrdersTheReplacementWhileTheOldRankStillComputes() {
    String victim = victimNode();
    Tally tally =
        Tally.named("job", Nodes.names().size())
            .with(
                "recovery: Spawn, warning: {grace: 10s}, launcher: {%s}"
                    .formatted(Placement.off(victim)))
            .with(NO_FAILURES)
            .withPod(Placement.spread("job"))
            .submit(namespace)
            .awaitRunning();
    List<Tally.Holder> before = tally.holders();
    int doomed = rankOn(victim, tally);

    faults.cordon(victim);
    var drain =
        CompletableFuture.runAsync(
            () ->
                namespace.kubectl(
                    "drain",
                    victim,
                    "--pod-selector=mpi.anole.dev/job=job",
                    "--delete-emptydir-data"),
            Thread::startVirtualThread);

    Pod replacement = tally.job().pod("worker-" + tally.ranks());
    assertThat(tally.awaitProgress().holders()).isEqualTo(before);
    assertThat(tally.warned()).hasSize(tally.ranks()).doesNotHaveDuplicates();
    drain.join();
    tally.awaitSuccessor(doomed, before.get(doomed));
    assertThat(tally.holders().get(doomed).worker()).isEqualTo(replacement.getMetadata().getName());
    tally.finish(1, 0);
  }

  @Test
  @Tag("thorough")
  void aWorkerThatIsPreemptedByPriorityIsWarnedAndReplaced() {
    String victim = victimNode();
    // No node has room for two such pods, whatever else runs there.
    String large =
        "resources: {requests: {ephemeral-storage: '%d'}}"
            .formatted(Nodes.allocatable(victim, "ephemeral-storage") * 2 / 3);
    Tally tally =
        Tally.named("job", 2)
            .habit("leave")
            .with("warning: {}")
            .with(NO_FAILURES)
            .with(large)
            .submit(namespace)
            .awaitRunning();
    Tally.Holder old = tally.holders().get(1);

    namespace.apply(
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: urgent}
        spec: {priorityClassName: system-cluster-critical, terminationGracePeriodSeconds: 0, %s,
          containers: [{name: main, %s, command: [sleep, '600'], %s}]}"""
            .formatted(Placement.on(nodeOf(old)), ClusterJob.EXAMPLES, large));

    tally.awaitSuccessor(1, old);
    assertThat(tally.warned()).containsExactlyInAnyOrder(0, 1);
    tally.finish(1, 1);
  }

  @Test
  @Tag("thorough")
  void deletionsCountTowardTheFailureLimitAndEvictionsDoNot() {
    Tally tally = Tally.named("job", 2).with("failureLimit: 1").submit(namespace).awaitRunning();
    for (Consumer<String> loss :
        List.<Consumer<String>>of(namespace::evict, namespace::delete, namespace::evict)) {
      Tally.Holder old = tally.holders().get(1);
      loss.accept(old.worker());
      tally.awaitSuccessor(1, old);
    }

    namespace.delete(tally.holders().get(1).worker());

    assertThat(tally.job().awaitEnd("Failed").path("message").asText()).contains("failureLimit");
  }

  @Test
  @Tag("thorough")
  void withoutRecoveryAnEvictionFailsTheJobThoughItsRanksLeaveWithZero() {
    Tally tally =
        Tally.named("job", 3)
            .habit("leave")
            .with("recovery: None, warning: {}")
            .submit(namespace)
            .awaitRunning();

    namespace.evict("job-worker-1");

    JsonNode status = tally.job().awaitEnd("Failed");
    assertThat(status.path("message").asText()).contains("job-worker-1");
    assertThat(status.path("exitCode").asInt()).isNotZero();
    assertThat(status.has("completionTime")).isTrue();
    assertThat(tally.warned()).containsExactlyInAnyOrder(0, 1, 2);
    awaitGone("job-worker-0", "job-worker-1", "job-worker-2");
  }
}
