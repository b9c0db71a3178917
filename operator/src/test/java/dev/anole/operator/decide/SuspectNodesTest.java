package dev.anole.operator.decide;

import static dev.anole.operator.Scene.joined;
import static dev.anole.operator.Scene.worker;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.operator.pods.Placement;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuspectNodesTest {
  private final Scene scene = Scene.running();

  @Test
  void theNodeOfASilentLossIsForbiddenForAWhile() {
    loseSilently("node2");
    assertThat(scene.provision().avoided()).containsExactly("node2");
    scene.pass(SuspectNodes.FORBIDDEN_FOR);

    assertThat(scene.provision().avoided()).isEmpty();
  }

  @Test
  void aContainerThatWasCreatedAndNeverStartedIsGivenUp() {
    scene.add(worker(3));
    scene.reports(4, Scene.joined(worker(0)), worker(3));
    scene.setState("heat-worker-3", "waiting: {}");
    scene.pods.get("heat-worker-3").getStatus().setStartTime(scene.now.toString());
    assertThat(scene.provision().news()).isEmpty();
    scene.pass(SuspectNodes.FIRST_PATIENCE);
    assertThat(scene.provision().news()).contains(new FromManager.Preempted(3)).hasSize(2);
  }

  @Test
  void aReportCannotPutNonsenseInAPod() {
    loseSilently("not, a node");

    assertThat(scene.provision().avoided()).isEmpty();
  }

  @Test
  void aPodThatHasNowhereElseToGoMakesWayForOneThatMayGoThere() {
    loseSilently("node2");
    Placement.avoiding(scene.provision().avoided(), scene.add(worker(3)));
    scene.setStatus(
        "heat-worker-3",
        "phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable}]");
    assertThat(scene.provision().news()).isEmpty();

    scene.pass(scene.provision().lookAgain().orElseThrow());

    assertGivenUp(3);
    assertThat(scene.provision().avoided()).isEmpty();
  }

  @Test
  void aPodThatItsKubeletIgnoresIsGivenUpWithGrowingPatience() {
    for (int number = 3; number <= 5; number++) {
      bindInVain(number);
      Duration patience = SuspectNodes.FIRST_PATIENCE.multipliedBy(1L << (number - 3));
      assertThat(scene.provision().lookAgain()).contains(patience);

      scene.pass(patience);
      scene.act();

      assertGivenUp(number);
      assertThat(scene.provision().avoided()).containsExactly("node2");
      assertThat(scene.provision().suspectNodes()).hasSize(number - 2);
    }
  }

  @Test
  void aKubeletGetsItsTimeAfreshAfterAnOutageAndAJoinedWorkerNeedsNone() {
    bindInVain(3);
    scene.pass(Duration.ofMinutes(1));
    Recollection old = scene.memory;
    scene.memory = Recollection.startingAt(scene.now);
    assertThat(scene.provision().news()).isEmpty();

    scene.memory = old;
    scene.reports(4, joined(worker(3)));
    assertThat(scene.provision().news()).isEmpty();
  }

  private void loseSilently(String node) {
    scene.pods.remove("heat-worker-1");
    scene.losses.add(new Ledger.Loss("heat-worker-1", node, "silence", true, 1, scene.now));
    scene.reports(4, joined(worker(0)), joined(worker(2)), worker(3));
  }

  private void bindInVain(int number) {
    scene.pods.keySet().removeIf(name -> name.contains("worker"));
    Pod pod = scene.add(worker(number));
    pod.getSpec().setNodeName("node2");
    pod.getMetadata().setCreationTimestamp(scene.now.toString());
    scene.reports(number + 1, worker(number));
  }

  private void assertGivenUp(int number) {
    List<FromManager> news = scene.provision().news();
    assertThat(news).hasSize(2).startsWith(new FromManager.Preempted(number));
    assertThat(((FromManager.WorkerGone) news.getLast()).number()).isEqualTo(number);
  }
}
