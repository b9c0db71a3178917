package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning;
import dev.anole.operator.Scene;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Timeline;
import io.fabric8.kubernetes.api.model.Condition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StatusesTest {
  private final Scene scene = Scene.running();

  @Test
  void aLedgerSurvivesBeingStored() {
    Outcome outcome = new Outcome(3, "RankFailed", "rank 1 exited with code 3");
    Ledger ledger =
        new Ledger(
            Ledger.Phase.FAILED,
            2,
            4,
            9,
            3,
            4,
            8,
            5,
            List.of(
                new Ledger.Loss(
                    "heat-worker-1",
                    "node2",
                    "silence",
                    true,
                    2,
                    Instant.parse("2027-01-01T11:00:00.123Z"))),
            Optional.of("first"),
            Optional.of(outcome),
            Timeline.EMPTY,
            Ledger.Stdin.UNTOUCHED);

    MpiJobStatus status = throughJson(scene.statuses().ended(ledger, outcome));

    assertThat(status.ledger()).isEqualTo(ledger);
    assertThat(status.restarts()).isEqualTo(1);
    assertThat(status.completionTime()).isEqualTo("2027-01-01T12:00:00Z");
    assertThat(status.conditions())
        .extracting(Condition::getType, Condition::getStatus)
        .containsExactly(
            tuple("Running", "False"),
            tuple("Waiting", "False"),
            tuple("Suspended", "False"),
            tuple("Succeeded", "False"),
            tuple("Failed", "True"));
  }

  @Test
  void aStatusFromBeforeSuspensionsAndNodesDecodes() {
    MpiJob job =
        Scene.JSON.unmarshal(
            """
            apiVersion: mpi.anole.dev/v1
            kind: MPIJob
            metadata: {name: heat}
            status:
              phase: Running
              message: the program is running
              conditions: []
              startTime: "2027-01-01T11:00:00Z"
              epoch: 1
              runtimeImage: anole/mpi-launcher:1
              history:
                attempt: 1
                nextWorker: 4
                losses: [{worker: heat-worker-1, cause: silence, ranks: 1, time: "2027-01-01T11:30:00Z"}]
              provisioning: {launcherPending: false, launcherCrashes: 0, pendingWorkers: []}
            """,
            MpiJob.class);

    assertThat(job.decodingProblem()).isEmpty();
    assertThat(job.getStatus().provisioning()).isEqualTo(Provisioning.NOTHING_PENDING);
    assertThat(job.getStatus().ledger().firstWorker()).isZero();
    assertThat(job.getStatus().ledger().losses())
        .containsExactly(
            new Ledger.Loss(
                "heat-worker-1", "", "silence", false, 1, Instant.parse("2027-01-01T11:30:00Z")));
  }

  @Test
  void timeAloneChangesNothing() {
    MpiJobStatus stored = throughJson(scene.job.getStatus());
    scene.job.setStatus(stored);
    scene.now = scene.now.plusSeconds(60);

    assertThat(
            scene
                .statuses()
                .running(stored.ledger(), Provisioning.NOTHING_PENDING, Optional.empty()))
        .isEqualTo(stored);
  }

  @Test
  void aNewMessageKeepsTheTransitionTime() {
    scene.job.setStatus(waiting("0 of 3 nodes"));
    scene.now = scene.now.plusSeconds(60);

    MpiJobStatus status = waiting("0 of 4 nodes");

    assertThat(status.message()).isEqualTo("0 of 4 nodes");
    assertThat(status.conditions())
        .contains(
            new Condition(
                "2027-01-01T12:00:00Z", "0 of 4 nodes", 1L, "Unschedulable", "True", "Waiting"));
  }

  @Test
  void countersAreWrittenWhenZero() {
    assertThat(Scene.JSON.asJson(scene.job.getStatus()))
        .contains(
            "\"phase\":\"Running\"", "\"replacements\":0", "\"restarts\":0", "\"lostRanks\":0")
        .doesNotContain("exitCode");
  }

  @Test
  void aJobKeepsItsRuntimeImage() {
    MpiJobStatus status =
        new Statuses(scene.job, "anole/mpi-launcher:2", scene.now)
            .nextEpoch(scene.observe().ledger(), 0, List.of());

    assertThat(status.runtimeImage()).isEqualTo("anole/mpi-launcher:1");
    assertThat(status.phase()).isEqualTo(JobPhase.RECOVERING);
  }

  private MpiJobStatus waiting(String message) {
    return scene
        .statuses()
        .running(
            scene.observe().ledger(),
            Provisioning.NOTHING_PENDING,
            Optional.of(new Obstacle(false, "Unschedulable", message)));
  }

  private static MpiJobStatus throughJson(MpiJobStatus status) {
    return Scene.JSON.clone(status);
  }
}
