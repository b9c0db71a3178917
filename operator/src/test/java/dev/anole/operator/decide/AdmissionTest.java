package dev.anole.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.protocol.manager.Ledger.Outcome;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionTest {
  private static final Admission RULES =
      new Admission(
          "anole-system",
          OptionalInt.of(4),
          OptionalInt.of(1),
          Set.of("default", "lab/mpi", "other/admin"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      workers: 4, spares: 1                                   |
      workers: 5                                              | 5 workers
      workers: 1, maxWorkers: 5                               | 5 workers
      workers: 1, spares: 2                                   | 2 spares
      workers: 1, template: {spec: {serviceAccountName: mpi}}   |
      workers: 1, template: {spec: {serviceAccountName: admin}} | service account admin
      workers: 1, template: {spec: {serviceAccount: admin}}     | service account admin
      """)
  void aJobMustKeepToTheRules(String spec, String problem) {
    Optional<Outcome> refusal = refusal(new Scene("image: i, command: [a], " + spec));

    assertThat(refusal.isPresent()).isEqualTo(problem != null);
    refusal.ifPresent(outcome -> assertThat(outcome.message()).contains(problem));
  }

  @Test
  void aRunningJobMeetsNewRulesOnlyWhenItsSpecChanges() {
    Scene scene = Scene.running("maxWorkers: 8");
    assertThat(refusal(scene)).isEmpty();

    scene.edit("suspend: true");
    assertThat(refusal(scene)).isPresent();
  }

  @Test
  void noJobRunsInTheOperatorsNamespace() {
    Scene scene = Scene.submitted();
    scene.job.getMetadata().setNamespace("anole-system");

    assertThat(refusal(scene).orElseThrow().reason()).isEqualTo("NamespaceReserved");
  }

  private static Optional<Outcome> refusal(Scene scene) {
    return RULES.refusal(scene.job, scene.plan);
  }
}
