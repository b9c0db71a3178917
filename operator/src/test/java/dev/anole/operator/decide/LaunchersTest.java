package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.plan.Limits;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LaunchersTest {
  private static final Duration LEASE = Limits.DEFAULT.workerLease();

  private final Scene scene = Scene.running();

  @Test
  void aLauncherThatNeitherTheOperatorNorAnAgentReachesIsReplacedElsewhere() {
    scene.pass(Duration.ofSeconds(6));
    complain();
    assertThat(scene.provision().lookAgain()).contains(LEASE.minusSeconds(6));

    scene.pass(LEASE.minusSeconds(6));
    assertThat(((Decision.ReplaceLauncher) scene.act()).cause())
        .contains("heat-worker-1 could not reach 127.0.0.2:4000");

    assertThat(scene.provision().launcherMissing()).isTrue();
    assertThat(scene.provision().avoided()).containsExactly("node-of-heat-launcher");
    assertThat(scene.provision().removals().stopped())
        .as("its log is the job's output")
        .extracting(ObservedPod::name)
        .containsExactly("heat-launcher");
    scene.pass(Launchers.SHORTEST_SILENCE);
    assertThat(scene.provision().removals().lost())
        .as("its successor cannot be created")
        .extracting(ObservedPod::name)
        .containsExactly("heat-launcher");
    assertThat(scene.job.getStatus().provisioning().launcherCrashes()).isZero();
  }

  @Test
  void theOperatorsDeafnessAloneIsOnlyReported() {
    scene.forget();
    scene.pass(Duration.ofHours(1));

    assertThat(scene.provision().obstacle().orElseThrow().message())
        .contains("pod heat-launcher", "the operator at 127.0.0.1:7443");
  }

  @Test
  void anAgentsComplaintAloneIsOnlyReported() {
    for (int dial = 0; dial < 30; dial++) {
      scene.pass(Duration.ofSeconds(2));
      scene.memory = scene.memory.heard(scene.now);
      complain();
    }
    assertThat(scene.provision().obstacle().orElseThrow().message())
        .startsWith("pod heat-worker-1 cannot reach heat-launcher at 127.0.0.2:4000");

    scene.pass(Recollection.COMPLAINT_INTERVAL);
    assertThat(scene.provision().obstacle()).isEmpty();
  }

  @Test
  void aWorkerThatRunsAndNeverJoinsIsReported() {
    scene.reports(3, Scene.joined(Scene.worker(0)), Scene.worker(1));
    assertThat(scene.provision().obstacle()).isEmpty();

    scene.pass(BlockedDials.PATIENCE);

    assertThat(scene.provision().obstacle().orElseThrow().message())
        .contains("pod heat-worker-1", "the operator at 127.0.0.1:7443");
  }

  @Test
  void complaintsAboutItsPredecessorDoNotCountAgainstALauncherThatIsStarting() {
    scene.pods.remove("heat-launcher");
    scene.act();
    scene.add(scene.factory.launcher(2, NamespaceRules.NONE_KNOWN));
    scene.setState("heat-launcher-2", "waiting: {reason: ContainerCreating}");
    scene.pass(Duration.ofMinutes(5));
    complain();
    assertThat(scene.decide()).isInstanceOf(Decision.Provision.class);

    scene.setState("heat-launcher-2", "running: {startedAt: '" + scene.now + "'}");
    scene.pass(LEASE);
    complain();
    assertThat(scene.decide()).isInstanceOf(Decision.Provision.class);
  }

  @Test
  void aLauncherThatItsKubeletIgnoresIsReplaced() {
    Scene fresh = Scene.submitted();
    Pod pod = fresh.add(fresh.factory.launcher(1, NamespaceRules.NONE_KNOWN));
    pod.getSpec().setNodeName("node2");
    fresh.act();

    fresh.pass(SuspectNodes.FIRST_PATIENCE);

    assertThat(fresh.act()).isInstanceOf(Decision.ReplaceLauncher.class);
    assertThat(fresh.provision().avoided()).containsExactly("node2");
  }

  private void complain() {
    scene.memory = scene.memory.complained(1, Scene.COORDINATOR, scene.now);
  }
}
