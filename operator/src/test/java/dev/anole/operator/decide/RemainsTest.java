package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RemainsTest {
  private final Scene scene = Scene.running("ttlAfterFinished: 1m");

  @Test
  void onlyThePodThatAFailureNamesIsKeptAndItIsStopped() {
    scene.add(Scene.worker(10)).getSpec().setNodeName("node1");
    scene.setState("heat-worker-10", Scene.RUNNING);
    fail("rank 1 on heat-worker-10 (node node1) was killed by SIGSEGV");

    assertThat(remains().removals().stopped())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-10");
    assertThat(remains().removals().released())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-0", "heat-worker-1", "heat-worker-2");

    scene.setStatus("heat-worker-10", "phase: Succeeded");
    assertThat(remains().removals().stopped()).isEmpty();
    assertThat(remains().removals().released()).hasSize(3);
  }

  @Test
  void aPodOnASilentNodeIsNoEvidence() {
    scene.losses.add(new Ledger.Loss("heat-worker-1", "node2", "silence", true, 1, scene.now));
    scene.reports(3);
    fail("heat-worker-1 was lost");

    assertThat(remains().removals().lost())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-1");
  }

  @Test
  void aLauncherThatDoesNotEndIsStoppedAndAPodThatDoesNotGoIsForced() {
    scene.pods.get("heat-worker-0").getMetadata().setDeletionTimestamp(scene.now.toString());
    fail("it failed");
    assertThat(remains().removals().stopped()).isEmpty();
    assertThat(remains().removals().lost()).isEmpty();

    scene.pass(Removals.OVERDUE);

    assertThat(remains().removals().stopped())
        .extracting(ObservedPod::name)
        .containsExactly("heat-launcher");
    assertThat(remains().removals().lost())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-0");
  }

  @Test
  void theJobExpiresByItsStatusAlone() {
    fail("it failed");
    scene.pods.clear();
    scene.pass(Duration.ofSeconds(45));
    assertThat(remains().expired()).isFalse();
    assertThat(remains().lookAgain()).contains(Duration.ofSeconds(15));

    scene.pass(Duration.ofSeconds(15));
    assertThat(remains().expired()).isTrue();
  }

  private void fail(String message) {
    scene.job.setStatus(
        scene.statuses().ended(scene.observe().ledger(), new Outcome(1, "Failed", message)));
  }

  private Remains remains() {
    return Remains.of(
        scene.job, scene.job.getStatus(), new JobPods(scene.job, scene.pods.values()), scene.now);
  }
}
