package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.JobAnnotations;
import dev.anole.crds.StoreStatus;
import dev.anole.operator.Scene;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.Obstacle;
import dev.anole.operator.pods.StorePod;
import dev.anole.operator.pods.StorePod.Purpose;
import dev.anole.protocol.manager.Ledger;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreDecisionTest {
  private static final String POD = "heat-store";
  private static final String CRASH =
      "terminated: {exitCode: 1, message: not writable, finishedAt: '2027-01-01T12:00:00Z'}";

  private Scene scene = withClaim(Scene.running("output: {}"));
  private int crashes;

  @Test
  void aMissingStoreIsStartedAndIsNoWorker() {
    assertThat(decide().start()).contains(Purpose.TAKE_PART);

    add(Purpose.TAKE_PART, Scene.RUNNING);

    assertThat(decide())
        .isEqualTo(
            new StoreDecision(
                Optional.empty(), Removals.none(), false, Optional.empty(), Optional.empty()));
    assertThat(scene.provision().removals()).isEqualTo(Removals.none());
  }

  @Test
  void aPodThatASilentNodeHoldsOnToIsForcedOut() {
    add(Purpose.TAKE_PART, Scene.RUNNING).getMetadata().setDeletionTimestamp(scene.now.toString());
    assertThat(decide().removals().lost()).isEmpty();

    scene.pass(Removals.OVERDUE);

    assertThat(decide().removals().lost()).hasSize(1);
  }

  @Test
  void crashesBackOffAndNeverFailAJobThatRuns() {
    add(Purpose.TAKE_PART, CRASH);
    crashes = 4;
    assertThat(decide().obstacle().orElseThrow().permanent()).isFalse();
    assertThat(decide().lookAgain()).contains(Duration.ofSeconds(16));

    scene.pass(Duration.ofSeconds(16));

    assertThat(decide().removals().lost()).hasSize(1);
    assertThat(decide().crashed()).isTrue();
  }

  @Test
  void crashesFailAJobThatHasNotStarted() {
    scene = Scene.submitted("output: {}, store: {claimName: mine}");
    scene.act();
    add(Purpose.TAKE_PART, CRASH);
    crashes = StoreDecision.MOST_CRASHES - 1;

    Obstacle obstacle = decide().obstacle().orElseThrow();

    assertThat(obstacle.permanent()).isTrue();
    assertThat(obstacle.message()).contains("not writable", "claim mine", "runAsUser");
  }

  @Test
  void aClaimThatGetsNoVolumeIsNamed() {
    add(Purpose.TAKE_PART, Scene.RUNNING).getMetadata().setCreationTimestamp(scene.now.toString());
    scene.setStatus(POD, "phase: Pending");
    assertThat(decide().obstacle()).isEmpty();

    scene.pass(LatePods.PATIENCE);

    assertThat(decide().obstacle().orElseThrow().message()).contains("claim heat-uid-1");
  }

  @Test
  void afterTheEndItRunsOutAndThenStartsOnceForEachRequest() {
    add(Purpose.TAKE_PART, Scene.RUNNING);
    end();
    assertThat(decide().removals()).isEqualTo(Removals.none());

    scene.setState(POD, "terminated: {exitCode: 0}");
    assertThat(decide().removals().lost()).hasSize(1);
    scene.pods.remove(POD);
    assertThat(decide().start()).isEmpty();

    ask("first");
    assertThat(decide().start()).contains(Purpose.SHOW);
    scene.job.setStatus(scene.job.getStatus().withStore(new StoreStatus("c", "f", "first", null)));
    assertThat(decide().start()).isEmpty();
    ask("second");
    assertThat(decide().start()).contains(Purpose.SHOW);
  }

  @Test
  void aStoreWithoutAClaimGoesWithTheEndAndIsNotOpenedAgain() {
    scene = Scene.running("hooks: {pre: make}");
    add(Purpose.TAKE_PART, Scene.RUNNING);
    end();
    assertThat(decide().removals().released()).hasSize(1);

    scene.pods.remove(POD);
    ask("first");
    assertThat(decide().start()).isEmpty();
  }

  @Test
  void aSuspendedJobHasOneOnlyOnRequestAndItMakesWayAtTheResume() {
    scene = Scene.submitted("sandbox: {upload: true}");
    scene.edit("suspend: true");
    scene.act();
    assertThat(decide().start()).isEmpty();
    add(Purpose.TAKE_PART, Scene.RUNNING);
    assertThat(decide().removals().released()).hasSize(1);
    scene.pods.remove(POD);

    ask("first");
    assertThat(decide().start()).contains(Purpose.SHOW);
    add(Purpose.SHOW, Scene.RUNNING);
    assertThat(decide().removals().released()).isEmpty();

    scene.edit("suspend: false");
    scene.act();
    assertThat(decide().removals().released()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"sandbox: {upload: true} | true", "output: {} | false"})
  void aQueuedJobHasOneOnlyForAnUpload(String spec, boolean wanted) {
    scene = Scene.submitted(spec + ", after: [mesh]");
    scene.act(new Dependencies(scene.observe(), _ -> Optional.empty()).next().orElseThrow());

    assertThat(decide().start()).isEqualTo(Optional.of(Purpose.SHOW).filter(_ -> wanted));

    scene.job.setStatus(scene.job.getStatus().withStore(new StoreStatus("c", "f", "upload", null)));
    assertThat(decide().start()).as("once it has run out").isEmpty();
  }

  private static Scene withClaim(Scene scene) {
    scene.job.setStatus(scene.job.getStatus().withStore(StorePod.place(scene.job)));
    return scene;
  }

  private void end() {
    scene.reportsEnd(new Ledger.Outcome(0, "Completed", "done"));
    scene.act();
  }

  private void ask(String value) {
    scene.job.getMetadata().setAnnotations(Map.of(JobAnnotations.OPEN_STORE, value));
  }

  private Pod add(Purpose purpose, String state) {
    Pod pod = scene.add(StorePod.of(scene.factory, purpose, NamespaceRules.NONE_KNOWN));
    scene.setState(POD, state);
    return pod;
  }

  private StoreDecision decide() {
    return StoreDecision.of(
        scene.job,
        scene.plan.workflow(),
        scene.job.getStatus(),
        scene.observe().pods(),
        Map.of(),
        crashes,
        scene.now);
  }
}
