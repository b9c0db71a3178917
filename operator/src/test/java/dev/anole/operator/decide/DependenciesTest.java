package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.Scene;
import dev.anole.protocol.manager.Ledger;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DependenciesTest {
  private final Map<String, MpiJob> others = new HashMap<>();
  private final Scene scene = Scene.submitted("after: [mesh, tables], deadline: 1m");

  @Test
  void theJobIsQueuedUntilAllHaveSucceededAndItsDeadlineStartsThen() {
    others.put("mesh", Scene.running().job);
    others.put("tables", ended(0));

    assertThat(act()).isInstanceOf(Decision.Rest.class);
    assertThat(status().phase()).isEqualTo(JobPhase.QUEUED);
    assertThat(status().epoch()).isZero();
    assertThat(status().message()).isEqualTo("the job waits for mesh to succeed");

    scene.pass(Duration.ofHours(1));
    MpiJobStatus before = status();
    assertThat(((Decision.Rest) act()).lookAgain()).isEmpty();
    assertThat(status()).isEqualTo(before);

    others.put("mesh", ended(0));
    assertThat(act()).isInstanceOf(Decision.Resume.class);
    assertThat(next()).isEmpty();
    assertThat(scene.provision().launcherMissing()).isTrue();
    assertThat(scene.provision().allowed()).hasSize(3);
    assertThat(scene.provision().lookAgain()).contains(Duration.ofMinutes(1));
  }

  @Test
  void aSuccessIsRememberedSoThatItsJobMayGo() {
    assertThat(Dependencies.awaitedBy(scene.job)).containsExactly("mesh", "tables");
    others.put("mesh", ended(0));
    act();
    assertThat(Dependencies.awaitedBy(scene.job)).containsExactly("tables");

    others.clear();
    others.put("tables", ended(0));

    assertThat(act()).isInstanceOf(Decision.Resume.class);
    assertThat(Dependencies.awaitedBy(scene.job)).isEmpty();
  }

  @Test
  void aFailedDependencyFailsTheJob() {
    others.put("tables", ended(3));

    act();

    assertThat(status().reason()).isEqualTo("DependencyFailed");
    assertThat(status().message()).isEqualTo("the job waited for tables, which failed (Exited)");
    assertThat(Dependencies.awaitedBy(scene.job)).isEmpty();
  }

  @Test
  void aMissingDependencyIsAwaitedFromWhenItWentMissing() {
    others.put("mesh", Scene.running().job);
    others.put("tables", Scene.running().job);
    act();
    scene.pass(Duration.ofHours(1));
    others.remove("tables");

    assertThat(((Decision.Rest) act()).lookAgain()).contains(Dependencies.MISSING_FOR);
    assertThat(status().message()).isEqualTo("the job waits for tables to be created");

    scene.pass(Dependencies.MISSING_FOR);
    act();
    assertThat(status().reason()).isEqualTo("DependencyMissing");
  }

  @Test
  void aCycleIsNamed() {
    others.put("heat", scene.job);
    others.put("mesh", waiting("mesh", "grid"));
    others.put("grid", waiting("grid", "heat"));

    act();

    assertThat(status().reason()).isEqualTo("DependencyCycle");
    assertThat(status().message()).endsWith("heat after mesh after grid after heat");
  }

  @Test
  void aCycleAmongOthersIsForThemToFind() {
    others.put("mesh", waiting("mesh", "tables"));
    others.put("tables", waiting("tables", "mesh"));

    assertThat(act()).isInstanceOf(Decision.Rest.class);
  }

  @Test
  void aResumedJobGoesBackToTheQueue() {
    others.put("mesh", ended(0));
    act();
    others.clear();
    scene.edit("suspend: true");
    assertThat(act()).isInstanceOf(Decision.Suspend.class);
    assertThat(act()).isInstanceOf(Decision.Rest.class);
    assertThat(status().phase()).isEqualTo(JobPhase.SUSPENDED);

    scene.edit("suspend: false");
    act();

    assertThat(status().phase()).isEqualTo(JobPhase.QUEUED);
    assertThat(status().queue().waitingFor()).containsExactly("tables");
  }

  @Test
  void aQueuedJobCanBeCancelled() {
    act();
    scene.edit("cancel: true");

    act();

    assertThat(status().reason()).isEqualTo("Cancelled");
    assertThat(status().epoch()).isZero();
  }

  private MpiJobStatus status() {
    return scene.job.getStatus();
  }

  private Optional<Decision> next() {
    return new Dependencies(scene.observe(), name -> Optional.ofNullable(others.get(name))).next();
  }

  private Decision act() {
    return scene.act(next().orElseThrow());
  }

  private static MpiJob ended(int code) {
    Scene other = Scene.running();
    other.reportsEnd(new Ledger.Outcome(code, "Exited", "it ended"));
    other.act();
    return other.job;
  }

  private static MpiJob waiting(String name, String after) {
    MpiJob job = Scene.submitted("after: [" + after + "]").job;
    job.getMetadata().setName(name);
    return job;
  }
}
