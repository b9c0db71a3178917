package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.Nodes;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A node falls silent, and Kubernetes still takes it for well. */
class NodeLossTest extends FaultTest {
  @Test
  @Tag("cluster")
  void theWorkerOfANodeThatIsCutIsReplacedElsewhere() {
    loseANode(NodeFault.CUT);
  }

  @Test
  @Tag("thorough")
  void theWorkerOfANodeThatIsKilledIsReplacedElsewhere() {
    loseANode(NodeFault.KILLED);
  }

  private void loseANode(NodeFault fault) {
    String victim = victimNode();
    Tally healing = submit("healing", "Spawn", victim);
    Tally restarting = submit("restarting", "Restart", victim);
    List<Tally> jobs = List.of(healing.awaitRunning(), restarting.awaitRunning());
    List<Integer> lost = jobs.stream().map(tally -> rankOn(victim, tally)).toList();
    var before = jobs.stream().map(Tally::holders).toList();

    Faults.Fault outage = fault.hit(faults, victim);
    for (int i = 0; i < jobs.size(); i++) {
      jobs.get(i).awaitSuccessor(lost.get(i), before.get(i).get(lost.get(i)));
      assertThat(jobs.get(i).holders().stream().map(this::nodeOf)).doesNotContain(victim);
    }
    outage.end();

    for (int i = 0; i < jobs.size(); i++) {
      awaitGone(before.get(i).get(lost.get(i)).worker());
    }
    // One replacement each: none was first sent to the silent node.
    for (JsonNode status : List.of(healing.finish(1, 0), restarting.finish(1, 1))) {
      assertThat(status.at("/history/nextWorker").asInt()).isEqualTo(healing.ranks() + 1);
      assertThat(status.at("/history/losses/0/node").asText()).isEqualTo(victim);
      assertThat(status.at("/history/losses/0/silent").asBoolean()).isTrue();
      assertThat(status.at("/history/losses/0/cause").asText()).contains("silent for 3s");
    }
    assertThat(without(healing.holders(), lost.getFirst()))
        .isEqualTo(without(before.getFirst(), lost.getFirst()));
  }

  private Tally submit(String name, String policy, String victim) {
    return Tally.named(name, Nodes.names().size())
        .with(
            "recovery: %s, workerLease: 3s, launcher: {%s}"
                .formatted(policy, Placement.off(victim)))
        .withPod(Placement.spread(name))
        .submit(namespace);
  }
}
