package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.plan.Limits;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class CancelTest {
  private static final Ledger.Outcome CANCELLED =
      new Ledger.Outcome(130, "Cancelled", "the job was cancelled");

  @Test
  void theCoordinatorIsToldAndHasTimeToHandOutputOver() {
    Scene scene = Scene.running("output: {files: [result]}");
    scene.edit("cancel: true");

    assertThat(((Decision.Provision) scene.act()).news())
        .containsExactly(new FromManager.Cancel(CANCELLED));
    assertThat(scene.job.getStatus().message()).isEqualTo("the job is being cancelled");

    scene.pass(WindUp.HAND_OVER);
    assertThat(scene.act()).isInstanceOf(Decision.Provision.class);

    scene.pass(Duration.ofMinutes(1));
    scene.act();
    assertThat(scene.job.getStatus().exitCode()).isEqualTo(130);
    assertThat(scene.job.getStatus().message()).endsWith("may not have been collected");
  }

  @Test
  void aNewLeaderWaitsForTheCoordinatorOnlyIfThereIsOutput() {
    Scene plain = Scene.running();
    Scene keeping = Scene.running("output: {}");
    for (Scene scene : List.of(plain, keeping)) {
      scene.edit("cancel: true");
      scene.forget();
    }

    assertThat(plain.act()).isInstanceOf(Decision.End.class);
    assertThat(keeping.act()).isInstanceOf(Decision.Provision.class);
    keeping.pass(Limits.DEFAULT.workerLease().plus(WindUp.MARGIN));
    assertThat(keeping.act()).isInstanceOf(Decision.End.class);
  }

  @Test
  void whatTheCoordinatorReportsStands() {
    Scene scene = Scene.running("output: {}");
    scene.edit("cancel: true");
    scene.act();
    scene.reportsEnd(new Ledger.Outcome(1, "OutputLost", "the store was away"));

    scene.act();

    assertThat(scene.job.getStatus().reason()).isEqualTo("OutputLost");
  }

  @Test
  void aJobThatIsSuspendedOrNewEndsAtOnce() {
    Scene suspended = Scene.submitted("suspend: true");
    suspended.act();
    suspended.edit("cancel: true");

    for (Scene scene : List.of(suspended, Scene.submitted("cancel: true"))) {
      scene.act();
      assertThat(scene.job.getStatus().ledger().outcome()).contains(CANCELLED);
    }
  }
}
