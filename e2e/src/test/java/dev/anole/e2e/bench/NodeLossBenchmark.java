package dev.anole.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Nodes;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Transcript;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From the moment at which a node is cut off, for Anole and for Kubernetes alone. */
@Tag("bench")
class NodeLossBenchmark {
  @RegisterExtension static final Quiet QUIET = new Quiet();

  private static final Duration BEYOND_THE_LEASE = Duration.ofSeconds(2);
  private static final Duration LONGEST_EVICTION = Duration.ofMinutes(10);

  @ParameterizedTest
  @ValueSource(ints = {10, 1})
  void untilAllRanksComputeAgain(int leaseSeconds) {
    Map<HeatJob.Policy, Figures> figures = new EnumMap<>(HeatJob.Policy.class);
    for (int round = 0; round < Figures.ROUNDS; round++) {
      for (HeatJob.Policy policy : HeatJob.Policy.values()) {
        figures
            .computeIfAbsent(policy, any -> new Figures())
            .add(QUIET.sample(in -> timeRecovery(in, policy, leaseSeconds)));
      }
    }
    figures.forEach(
        (policy, samples) ->
            samples.print(
                "node cut: %s with a spare, lease %d s".formatted(policy.word, leaseSeconds),
                "ms",
                "target " + BEYOND_THE_LEASE.plusSeconds(leaseSeconds).toMillis()));
  }

  /** One sample, since it takes six minutes and follows from Kubernetes' own timers. */
  @Test
  @DisabledIfSystemProperty(named = "bench.eviction", matches = "false")
  void untilKubernetesEvictsAPlainPod() {
    Figures notReady = new Figures();
    Figures evicted = new Figures();
    evicted.add(QUIET.sample(in -> timeEviction(in, notReady)));
    notReady.print("node cut: Kubernetes marks it NotReady", "ms");
    evicted.print("node cut: Kubernetes evicts a plain pod", "ms");
  }

  /** Two workers on two nodes leave the third to the spare. */
  private static double timeRecovery(Namespace namespace, HeatJob.Policy policy, int leaseSeconds) {
    HeatJob heat = new HeatJob(policy, 2, 2, 1);
    String safe = Placement.nodeOf(Operator.pod());
    ClusterJob job =
        namespace.submit(
            "job",
            "%s, workerLease: %ds, launcher: {%s}, template: {spec: {containers: [{name: main}], %s}}"
                .formatted(heat.spec(), leaseSeconds, Placement.on(safe), Placement.spread("job")));
    Transcript log = HeatJob.letSettle(job.follow());
    List<String> nodes =
        Stream.of("worker-0", "worker-1", "worker-2").map(job::pod).map(Placement::nodeOf).toList();
    assertThat(nodes).as("the nodes of the workers and the spare").doesNotHaveDuplicates();
    try (Faults faults = new Faults()) {
      Instant cut = Instant.now();
      faults.cutNode(nodes.get(nodes.getFirst().equals(safe) ? 1 : 0));
      return heat.millisToRecover(cut, log);
    }
  }

  private static double timeEviction(Namespace namespace, Figures notReady) {
    String victim = Operator.nodesOfOthers().getFirst();
    namespace.apply(
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: plain}
        spec: {%s, containers: [{name: main, %s, command: [sleep, '3600']}]}"""
            .formatted(Placement.on(victim), ClusterJob.EXAMPLES));
    namespace.kubectl("wait", "pod/plain", "--for=condition=Ready");
    try (Faults faults = new Faults()) {
      Instant cut = Instant.now();
      faults.cutNode(victim);
      notReady.add(millisUntil(cut, () -> !Nodes.isReady(victim)));
      return millisUntil(cut, () -> namespace.pod("plain").isMarkedForDeletion());
    }
  }

  private static double millisUntil(Instant start, Callable<Boolean> condition) {
    Namespace.eventually().atMost(LONGEST_EVICTION).until(condition);
    return (double) Duration.between(start, Instant.now()).toMillis();
  }
}
