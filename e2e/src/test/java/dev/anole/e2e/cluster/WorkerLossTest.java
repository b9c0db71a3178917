package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Pause;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Workers go without warning, and their nodes stay. */
class WorkerLossTest extends FaultTest {
  @Test
  @Tag("cluster")
  void byDefaultALostPodRestartsTheRanksOnTheOthers() {
    Tally tally = Tally.named("job", 3).submit(namespace).awaitRunning();
    Map<String, String> others = new HashMap<>(tally.job().pods("worker"));
    others.remove("job-worker-1");
    List<Tally.Holder> before = tally.holders();

    namespace.delete("job-worker-1");

    tally.awaitSuccessor(1, before.get(1));
    assertThat(tally.holders()).doesNotContainAnyElementsOf(before);
    assertThat(tally.job().pods("worker")).containsAllEntriesOf(others);
    tally.job().awaitEvents("WorkerLost", "WorkerReplaced", "Restarting", "Restarted");
    tally.finish(1, 1);
  }

  @Test
  @Tag("thorough")
  void sevenOfEightPodsKeepTheirProcessesWhenOneIsDeleted() {
    Tally tally = Tally.named("job", 8).with("recovery: Spawn").submit(namespace).awaitRunning();
    Map<String, String> others = new HashMap<>(tally.job().pods("worker"));
    others.remove("job-worker-5");
    List<Tally.Holder> before = tally.holders();

    namespace.delete("job-worker-5");

    tally.awaitSuccessor(5, before.get(5));
    assertThat(tally.job().pods("worker")).containsAllEntriesOf(others);
    tally.finish(1, 0);
    assertThat(without(tally.holders(), 5)).isEqualTo(without(before, 5));
  }

  @Test
  @Tag("thorough")
  void twoLossesTogetherMakeOneRestart() {
    Tally tally = Tally.named("job", 4).submit(namespace).awaitRunning();
    Tally.Holder old = tally.holders().get(1);

    namespace.kubectl("delete", "pod", "job-worker-1", "job-worker-2", "--wait=false");

    tally.awaitSuccessor(1, old);
    // A deletion counts only once it has had time to turn out to be a preemption.
    tally.job().awaitStatus(status -> status.at("/history/failures").asInt() > 0);
    assertThat(tally.finish(2, 1).at("/history/failures").asInt()).isEqualTo(1);
  }

  @Test
  @Tag("thorough")
  void losingEveryPodAtOnceIsARestart() {
    List<Tally> jobs =
        List.of(
            Tally.named("healing", 2).with("recovery: Spawn, workerLease: 3s").submit(namespace),
            Tally.named("restarting", 2).with("spares: 1, workerLease: 3s").submit(namespace));
    var before = jobs.stream().map(Tally::awaitRunning).map(Tally::holders).toList();

    Namespace.API.pods().inNamespace(namespace.name).withGracePeriod(0).delete();

    for (int i = 0; i < jobs.size(); i++) {
      jobs.get(i).awaitSuccessor(0, before.get(i).getFirst());
      jobs.get(i).finish(2, 1);
    }
  }

  @Test
  @Tag("thorough")
  void aReplacementWaitsForRoomBeyondTheSpawnTimeout() {
    Tally tally =
        Tally.named("job", 3)
            .with("recovery: Spawn, spawnTimeout: 1s, recoveryTimeout: 2s")
            .with(RATIONED)
            .submit(namespace)
            .awaitRunning();
    List<Tally.Holder> before = tally.holders();
    rationWorkersTo(0);

    namespace.delete("job-worker-1");
    tally.job().awaitMessage("exceeded quota");
    Pause.of(Duration.ofSeconds(5));
    assertThat(tally.job().status().path("phase").asText()).isEqualTo("Recovering");
    endRationing();

    tally.awaitSuccessor(1, before.get(1));
    tally.finish(1, 0);
  }

  @Test
  @Tag("thorough")
  void aSpareIsRefilledAndKeptOffTheNodesOfItsJob() {
    Tally tally =
        Tally.named("job", 2)
            .with("recovery: Spawn, spares: 1")
            .withPod(Placement.spread("job"))
            .submit(namespace)
            .awaitRunning();
    for (int loss = 0; loss < 2; loss++) {
      List<Tally.Holder> before = tally.holders();
      Pod spare = awaitSpareBeside(tally);
      assertThat(before.stream().map(this::nodeOf)).doesNotContain(Placement.nodeOf(spare));

      namespace.delete(before.get(1).worker());

      tally.awaitSuccessor(1, before.get(1));
      assertThat(tally.holders().get(1).worker()).isEqualTo(spare.getMetadata().getName());
      awaitGone(before.get(1).worker());
    }
    awaitSpareBeside(tally);
    tally.finish(2, 0);
  }

  private static Pod awaitSpareBeside(Tally tally) {
    Namespace.eventually().until(() -> tally.job().pods("worker").size() == tally.ranks());
    tally.job().awaitSpare();
    List<Pod> spares = tally.job().podsInRole("spare");
    assertThat(spares).hasSize(1);
    return spares.getFirst();
  }
}
