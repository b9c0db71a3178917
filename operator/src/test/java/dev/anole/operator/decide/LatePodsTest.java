package dev.anole.operator.decide;

import static dev.anole.operator.Scene.joined;
import static dev.anole.operator.Scene.spare;
import static dev.anole.operator.Scene.worker;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import java.util.List;
import org.junit.jupiter.api.Test;

class LatePodsTest {
  private final Scene scene = Scene.running();

  @Test
  void aWorkerThatIsSlowToStartIsNamedAfterAWhileAndASpareIsNot() {
    scene.reports(3, joined(worker(0)), worker(1), spare(2));
    for (String pod : List.of("heat-worker-1", "heat-worker-2")) {
      scene.setState(pod, "waiting: {reason: ContainerCreating}");
      scene.pods.get(pod).getMetadata().setCreationTimestamp(scene.now.toString());
    }

    assertThat(scene.provision().obstacle()).isEmpty();
    assertThat(scene.provision().lookAgain()).contains(LatePods.PATIENCE);

    scene.pass(LatePods.PATIENCE);
    assertThat(scene.provision().obstacle().orElseThrow().message())
        .isEqualTo(
            "pod heat-worker-1 (node node-of-heat-worker-1) has not started yet; see its Events");
  }
}
