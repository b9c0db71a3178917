package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.JobAnnotations;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.Scene;
import dev.anole.operator.pods.StorePod;
import dev.anole.protocol.manager.Ledger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeptOutputTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "output: {} | false",
        "output: {}, store: {claimName: mine} | true",
        "sandbox: {upload: true} | true"
      })
  void onlyOutputInTheJobsOwnClaimHoldsTheTtlUp(String spec, boolean expired) {
    assertThat(hasExpired(ended(spec))).isEqualTo(expired);
  }

  @Test
  void aFetchOfThisVeryJobReleasesIt() {
    Scene scene = ended("output: {}");
    scene.job.getMetadata().setAnnotations(Map.of(JobAnnotations.FETCHED, "uid-of-the-original"));
    assertThat(hasExpired(scene)).isFalse();
    assertThat(fetchedCondition(scene)).containsExactly("False");

    scene.job.getMetadata().setAnnotations(Map.of(JobAnnotations.FETCHED, "uid-1"));
    assertThat(hasExpired(scene)).isTrue();
    assertThat(fetchedCondition(scene)).containsExactly("True");

    MpiJobStatus stored = scene.job.getStatus();
    assertThat(KeptOutput.noted(scene.job, stored, scene.now.plusSeconds(60))).isEqualTo(stored);
  }

  private static List<String> fetchedCondition(Scene scene) {
    scene.job.setStatus(KeptOutput.noted(scene.job, scene.job.getStatus(), scene.now));
    return scene.job.getStatus().conditions().stream()
        .filter(condition -> condition.getType().equals("Fetched"))
        .map(condition -> condition.getStatus())
        .toList();
  }

  private static Scene ended(String spec) {
    Scene scene = Scene.running(spec + ", ttlAfterFinished: 0s");
    scene.job.setStatus(scene.job.getStatus().withStore(StorePod.place(scene.job)));
    scene.reportsEnd(new Ledger.Outcome(0, "Completed", "done"));
    scene.act();
    return scene;
  }

  private static boolean hasExpired(Scene scene) {
    return Remains.of(scene.job, scene.job.getStatus(), scene.observe().pods(), scene.now)
        .expired();
  }
}
