package dev.anole.operator.decide;

import static dev.anole.operator.Scene.spare;
import static dev.anole.operator.Scene.worker;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.Provisioning;
import dev.anole.operator.Scene;
import dev.anole.operator.decide.Decision.Provision;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Assignment;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.FromManager.WorkerGone;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DecisionsTest {
  private static final String OUT_OF_MEMORY = "terminated: {exitCode: 137, reason: OOMKilled}";
  private static final String CRASHED = "terminated: {exitCode: 1, reason: Error}";
  private static final Provision NOTHING =
      new Provision(
          false,
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          Optional.empty(),
          List.of(),
          Removals.none(),
          Optional.empty(),
          Optional.empty());

  private final Scene scene = Scene.running();

  @Test
  void aNewJobGetsAllItsPods() {
    Provision decision = Scene.submitted().provision();

    assertThat(decision.launcherMissing()).isTrue();
    assertThat(decision.allowed()).containsExactly(worker(0), worker(1), spare(2));
  }

  @Test
  void aRunningJobNeedsNothingWithOrWithoutAReport() {
    assertThat(scene.decide()).isEqualTo(NOTHING);
    scene.report = Optional.empty();
    assertThat(scene.decide()).isEqualTo(NOTHING);
  }

  @Test
  void aVanishedPodIsReportedAndNeverCreatedAgain() {
    scene.pods.remove("heat-worker-1");

    assertThat(new Decisions(scene.observe()).missesAPod()).isTrue();
    assertThat(scene.provision().allowed()).isEmpty();
    assertThat(scene.provision().news())
        .containsExactly(new WorkerGone(1, Fate.WITHDRAWN, "its pod was deleted"));
  }

  @Test
  void aSpareIsPromotedAndRefilled() {
    scene.pods.remove("heat-worker-1");
    scene.reports(4, worker(0), worker(2), spare(3));

    assertThat(new Decisions(scene.observe()).missesAPod()).isFalse();
    assertThat(scene.provision().promoted()).containsExactly(worker(2));
    assertThat(scene.provision().allowed()).containsExactly(spare(3));
  }

  @Test
  void aPendingWorkerOutlastsARestartOfTheOperator() {
    scene.pods.remove("heat-worker-1");
    scene.reports(4, worker(0), spare(2), worker(3));
    scene.store(new Provisioning(false, 0, List.of(3), List.of()));
    var report = scene.report;

    scene.report = Optional.empty();
    assertThat(scene.provision().pending()).containsExactly(3);
    scene.report = report;
    assertThat(scene.provision().allowed()).containsExactly(worker(3));
    assertThat(scene.provision().news()).isEmpty();
  }

  @Test
  void noReportGetsMorePodsThanTheSpecAllows() {
    scene.reports(5, worker(0), worker(1), spare(2), spare(3), worker(4));
    assertThat(scene.provision().allowed()).isEmpty();
    assertThat(scene.provision().pending()).containsExactly(3, 4);

    scene.pods.get("heat-worker-0").getMetadata().setDeletionTimestamp(scene.now.toString());
    assertThat(scene.provision().allowed()).containsExactly(worker(4));
  }

  @Test
  void anUnlistedPodIsReleased() {
    scene.reports(3, worker(0), worker(1));

    assertThat(scene.provision().removals().released())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-2");
  }

  @Test
  void aLostWorkersPodGoesAfterTheInquest() {
    scene.loses("heat-worker-1");
    scene.reports(3, worker(0), spare(2));
    assertThat(scene.provision().removals().lost()).isEmpty();
    assertThat(scene.provision().lookAgain()).contains(UnwantedPods.INQUEST);

    scene.now = scene.now.plus(UnwantedPods.INQUEST);
    assertThat(scene.provision().removals().lost())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-1");
  }

  @Test
  void aLossThatTurnsOutToBeOutOfMemoryFailsTheJob() {
    scene.loses("heat-worker-1");
    scene.reports(3, worker(0), spare(2));
    scene.setState("heat-worker-1", OUT_OF_MEMORY);

    assertThat(scene.provision().news())
        .containsExactly(
            new FromManager.Cancel(
                new Outcome(
                    137,
                    "OutOfMemory",
                    "heat-worker-1 (node node-of-heat-worker-1) was lost: it ran out of memory (OOMKilled)")));
  }

  @Test
  void successWaitsForTheCauseOfARecentLoss() {
    Outcome success = new Outcome(0, "Completed", "done");
    scene.loses("heat-worker-1");
    scene.reportsEnd(success);
    assertThat(scene.decide()).isEqualTo(new Decision.Await(UnwantedPods.INQUEST));

    scene.setState("heat-worker-1", CRASHED);
    assertThat(end()).isEqualTo(success);
    scene.setState("heat-worker-1", OUT_OF_MEMORY);
    assertThat(end().reason()).isEqualTo("OutOfMemory");
  }

  @Test
  void aLauncherThatExitsAfterItsOutcomeIsNotReplaced() {
    scene.setState("heat-launcher", CRASHED);
    scene.reportsEnd(new Outcome(1, "RankFailed", "rank 0 exited"));

    assertThat(end().reason()).isEqualTo("RankFailed");
  }

  @Test
  void launcherCrashesAreBoundedButDeletionsAreNot() {
    scene.store(new Provisioning(false, Launchers.MOST_CRASHES - 1, List.of(), List.of()));
    scene.setState("heat-launcher", CRASHED);
    assertThat(end().reason()).isEqualTo("LauncherFailed");

    scene.setState(
        "heat-launcher",
        "terminated: {exitCode: 1, startedAt: '2027-01-01T10:00:00Z', finishedAt: '2027-01-01T11:00:00Z'}");
    assertThat(crashes()).isEqualTo(1);

    scene.pods.remove("heat-launcher");
    assertThat(crashes()).isEqualTo(Launchers.MOST_CRASHES - 1);
  }

  @Test
  void theNextEpochStartsFromThePodsThatLive() {
    scene.setState("heat-worker-1", CRASHED);
    scene.add(worker(3)); // Created, but never counted in a stored ledger.
    scene.job.setStatus(scene.statuses().nextEpoch(scene.observe().ledger(), 0, List.of()));
    scene.report = Optional.empty();
    Observation seen = scene.observe();

    Assignment assignment = Assignments.of(scene.plan, seen.status(), seen.pods());

    assertThat(seen.launcherName()).isEqualTo("heat-launcher-2");
    assertThat(scene.provision().launcherMissing()).isTrue();
    assertThat(assignment.ledger().phase()).isEqualTo(Ledger.Phase.RECOVERING);
    assertThat(assignment.ledger().nextWorker()).isEqualTo(4);
    assertThat(assignment.workers())
        .containsExactly(
            new Grant(0, "default", false, true), new Grant(2, "default", true, true), worker(3));
  }

  @Test
  void aWorkersObstacleComesBeforeASpares() {
    scene.pods.get("heat-worker-0").getMetadata().getLabels().put("mpi.anole.dev/role", "spare");
    scene.setStatus(
        "heat-worker-0",
        "phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: no room}]");
    assertThat(scene.provision().obstacle())
        .contains(
            new Obstacle(false, "Unschedulable", "pod heat-worker-0 cannot be scheduled: no room"));

    scene.setState("heat-worker-1", "waiting: {reason: ContainerCreating}");
    scene.mountFailures.put("heat-worker-1", "configmap not found");
    assertThat(scene.provision().obstacle())
        .contains(
            new Obstacle(
                false,
                "VolumeUnavailable",
                "pod heat-worker-1 waits for a volume: configmap not found"));
  }

  @Test
  void anImageNameThatCanNeverBePulledFailsTheJob() {
    scene.setState("heat-worker-0", "waiting: {reason: ErrImagePull, message: later}");
    assertThat(scene.provision().obstacle().orElseThrow().reason()).isEqualTo("ImagePull");

    scene.setState(
        "heat-worker-1", "waiting: {reason: InvalidImageName, message: must be lowercase}");
    Outcome failure =
        new Outcome(1, "InvalidImageName", "pod heat-worker-1 cannot start: must be lowercase");
    assertThat(scene.provision().news()).containsExactly(new FromManager.Cancel(failure));
    scene.coordinator = Optional.empty();
    assertThat(end()).isEqualTo(failure);
  }

  @Test
  void aJobThatRestartsOnAKillForMemoryIsNotFailedForOne() {
    Scene tolerant = Scene.running("restartOn: [137]");
    tolerant.loses("heat-worker-1");
    tolerant.reports(3, worker(0), spare(2));
    tolerant.setState("heat-worker-1", OUT_OF_MEMORY);

    assertThat(tolerant.provision().news()).isEmpty();
  }

  @Test
  void aDisruptionIsToldBeforeTheLossEvenIfThePodHasVanished() {
    scene.setStatus("heat-worker-1", "conditions: [{type: DisruptionTarget, status: 'True'}]");
    assertThat(scene.provision().news()).containsExactly(new FromManager.Preempted(1));

    scene.memory = scene.memory.saw(new ObservedPod(scene.pods.remove("heat-worker-1")), scene.now);
    assertThat(scene.provision().news())
        .containsExactly(
            new FromManager.Preempted(1), new WorkerGone(1, Fate.WITHDRAWN, "its pod was deleted"));

    scene.reports(3, worker(0), spare(2));
    assertThat(scene.provision().news()).containsExactly(new FromManager.Preempted(1));
  }

  @Test
  void aLeavingPodKeepsItsGraceOnlyWhileItIsListed() {
    scene
        .pods
        .get("heat-worker-1")
        .getMetadata()
        .setDeletionTimestamp(scene.now.plusSeconds(600).toString());
    scene.loses("heat-worker-1");
    scene.reports(4, worker(0), worker(1), spare(2), worker(3));
    scene.pass(UnwantedPods.INQUEST);
    assertThat(scene.provision().allowed()).containsExactly(worker(3));
    assertThat(scene.provision().removals().lost()).isEmpty();

    scene.reports(4, worker(0), spare(2), worker(3));
    assertThat(scene.provision().removals().lost())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-1");
  }

  @Test
  void podsThatAreDroppedAndListedAgainDoNotAddUp() {
    scene.reports(6, worker(3), worker(4), worker(5));
    scene.provision().allowed().forEach(scene::add);
    scene.reports(9, worker(6), worker(7), worker(8));
    assertThat(scene.provision().allowed()).isEmpty();

    scene.reports(9, worker(0), worker(1), worker(2), worker(3), worker(4), worker(5));
    assertThat(scene.provision().removals().released())
        .extracting(ObservedPod::name)
        .containsExactly("heat-worker-3", "heat-worker-4", "heat-worker-5");
  }

  private Outcome end() {
    return ((Decision.End) scene.decide()).status().ledger().outcome().orElseThrow();
  }

  private int crashes() {
    return ((Decision.ReplaceLauncher) scene.decide()).status().provisioning().launcherCrashes();
  }
}
