package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.JobPhase;
import dev.anole.operator.Scene;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Limits;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindUpTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deadline: 2m | 120",
        "deadline: 2m, warning: {} | 90",
        "deadline: 20s, warning: {} | 10"
      })
  void theWarningComesBeforeTheDeadline(String spec, int seconds) {
    Scene scene = Scene.running(spec);
    assertThat(scene.provision().news()).isEmpty();
    assertThat(scene.provision().lookAgain()).contains(Duration.ofSeconds(seconds));

    scene.pass(Duration.ofSeconds(seconds));

    assertThat(scene.provision().news()).singleElement().isInstanceOf(FromManager.Expire.class);
  }

  @Test
  void aJobThatNeverStartsHasItsWholeTimeAndThenFails() {
    Scene scene = Scene.submitted("deadline: 2m, warning: {}");
    scene.act();
    scene.pass(Duration.ofSeconds(119));
    assertThat(scene.provision().allowed()).isNotEmpty();

    scene.pass(Duration.ofSeconds(1));
    scene.act();

    assertThat(scene.job.getStatus().ledger().outcome())
        .contains(
            new Outcome(1, "DeadlineExceeded", "the job did not start within its deadline of 2m"));
  }

  @Test
  void aNewLeaderWaitsForTheCoordinatorSoThatTheRanksAreWarned() {
    Scene scene = Scene.running("deadline: 2m, warning: {}");
    scene.pass(Duration.ofHours(1));
    scene.forget();
    assertThat(scene.act()).isInstanceOf(Decision.Provision.class);

    scene.pass(Limits.DEFAULT.workerLease().plus(WindUp.MARGIN));
    assertThat(scene.act()).isInstanceOf(Decision.End.class);
  }

  @Test
  void aProgramThatFinishedBeforeItHeardOfTheDeadlineHasSucceeded() {
    Scene scene = Scene.running("deadline: 2m");
    scene.pass(Duration.ofMinutes(2));
    scene.act();

    scene.reportsEnd(new Outcome(0, "Completed", "done"));
    scene.act();

    assertThat(scene.job.getStatus().phase()).isEqualTo(JobPhase.SUCCEEDED);
  }

  @Test
  void theDeadlineStandsStillWhileTheJobIsSuspended() {
    Scene scene = Scene.submitted("deadline: 2m, suspend: true");
    scene.act();
    scene.pass(Duration.ofHours(1));

    assertThat(scene.act()).isInstanceOf(Decision.Rest.class);
  }
}
