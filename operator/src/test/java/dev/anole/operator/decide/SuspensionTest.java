package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SuspensionTest {
  private static final Duration LEASE = Limits.DEFAULT.workerLease();

  private final Scene scene = Scene.running();

  @Test
  void aJobThatIsCreatedSuspendedStartsLikeAnyOtherWhenResumed() {
    Scene held = Scene.submitted();
    held.edit("suspend: true");
    assertThat(held.act()).isInstanceOf(Decision.Suspend.class);
    assertThat(held.act()).isInstanceOf(Decision.Rest.class);

    held.pass(Duration.ofHours(1));
    held.edit("suspend: false");
    assertThat(held.act()).isInstanceOf(Decision.Resume.class);

    assertThat(held.observe().launcherName()).isEqualTo("heat-launcher");
    assertThat(held.provision().allowed()).isEqualTo(held.plan.firstGrants());
    assertThat(held.job.getStatus().startTime()).isEqualTo(held.now.toString());
  }

  @Test
  void podsThatNoStatusCountsYetKeepTheirEpochAndNumbers() {
    Scene hasty = Scene.submitted("suspend: true");
    hasty.add(Scene.worker(0));

    hasty.act();

    assertThat(hasty.job.getStatus().epoch()).isEqualTo(1);
    assertThat(hasty.job.getStatus().history().nextWorker()).isEqualTo(3);
    assertThat(((Decision.Rest) hasty.act()).removals().released()).hasSize(1);
  }

  @Test
  void aSuspensionThatHasBegunIsCompletedBeforeTheJobResumes() {
    scene.edit("suspend: true");
    scene.act();
    scene.edit("suspend: false");
    assertThat(scene.provision().news()).containsExactly(new FromManager.Suspend());

    Ledger done = scene.observe().ledger().withPhase(Ledger.Phase.SUSPENDED).withWorkers(3, 3);
    scene.report = Optional.of(new Report(2, done, List.of(), List.of()));
    assertThat(((Decision.Suspend) scene.act()).reported()).isTrue();
    assertThat(scene.act()).isInstanceOf(Decision.Resume.class);

    assertThat(scene.observe().launcherName()).isEqualTo("heat-launcher-2");
    assertThat(Assignments.of(scene.plan, scene.job.getStatus(), scene.observe().pods()).workers())
        .isEmpty();
    assertThat(scene.provision().news()).isEmpty();
  }

  @Test
  void oneThatNoCoordinatorHasHeardOfCanBeTakenBack() {
    scene.forget();
    scene.edit("suspend: true");
    assertThat(scene.act()).isInstanceOf(Decision.Provision.class);

    scene.edit("suspend: false");
    scene.coordinator = Optional.of(Scene.COORDINATOR);

    assertThat(scene.provision().news()).isEmpty();
  }

  @Test
  void withoutACoordinatorTheJobResumesOnlyWhenItsWorkersAreGone() {
    suspendAloneAndAskToResume();
    assertThat(((Decision.Rest) scene.act()).removals().released()).hasSize(3);
    scene.pass(Duration.ofHours(1));
    assertThat(((Decision.Rest) scene.act()).removals().stopped())
        .extracting(ObservedPod::name)
        .containsExactly("heat-launcher");

    scene.pods.keySet().removeIf(name -> name.contains("worker"));

    assertThat(scene.act()).isInstanceOf(Decision.Resume.class);
    assertThat(scene.job.getStatus().history().firstWorker())
        .as("three that are known, and three that no report may have told of")
        .isEqualTo(6);
  }

  @Test
  void workersThatHaveVanishedGetALease() {
    suspendAloneAndAskToResume();
    scene.pods.clear();

    Duration wait = ((Decision.Rest) scene.act()).lookAgain().orElseThrow();
    assertThat(wait).isGreaterThanOrEqualTo(LEASE);
    scene.pass(wait);
    assertThat(scene.act()).isInstanceOf(Decision.Resume.class);
  }

  @Test
  void workersThatAreCutOffWithTheirLauncherAreWaitedForLongerButNotForEver() {
    suspendAloneAndAskToResume();
    scene
        .pods
        .values()
        .forEach(pod -> pod.getMetadata().setDeletionTimestamp(scene.now.toString()));

    scene.pass(Suspension.PRESUMED_DEAD);
    assertThat(((Decision.Rest) scene.act()).removals().lost()).isEmpty();
    scene.pass(LEASE);
    assertThat(scene.act()).isInstanceOf(Decision.Resume.class);
  }

  @Test
  void aCoordinatorThatDoesNotObeyIsOverruled() {
    scene.edit("suspend: true");
    scene.pass(((Decision.Provision) scene.act()).lookAgain().orElseThrow());

    assertThat(((Decision.Suspend) scene.act()).reported()).isFalse();
  }

  private void suspendAloneAndAskToResume() {
    scene.forget();
    scene.edit("suspend: true");
    scene.pass(LEASE.plus(WindUp.MARGIN));
    assertThat(scene.act()).isInstanceOf(Decision.Suspend.class);
    scene.edit("suspend: false");
  }
}
