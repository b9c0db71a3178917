package dev.anole.crds;

import static dev.anole.crds.Crd.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.anole.protocol.plan.Durations;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Warning;
import dev.anole.protocol.plan.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobPlansTest {
  private static final String LEAST = "image: i, command: [heat], workers: 4";

  @Test
  void retriesWarningsAndTimeLimitsAreRead() {
    MpiJob job =
        job(
            LEAST
                + ", restartOn: [3, 139], warning: {signal: TERM, grace: 5s}, deadline: 2h, suspend: true, ttlAfterFinished: 0s");

    assertThat(JobPlans.of(job).limits().restartOn()).containsExactly(3, 139);
    assertThat(JobPlans.of(job).limits().warning())
        .contains(new Warning("SIGTERM", Duration.ofSeconds(5)));
    assertThat(Schedule.of(job.getSpec()))
        .isEqualTo(
            new Schedule(true, Optional.of(Duration.ofHours(2)), Optional.of(Duration.ZERO)));
    assertThat(JobPlans.of(job(LEAST + ", warning: {}")).limits().warning())
        .contains(Warning.DEFAULT);
  }

  @Test
  void everyFieldReachesThePlan() {
    JobPlan plan =
        JobPlans.of(
            job(
                LEAST
                    + ", slotsPerWorker: 2, maxWorkers: 6, spares: 1, ranks: 7, recovery: Spawn, workerLease: 2s, spawnTimeout: 1m30s, recoveryTimeout: 500ms, failureLimit: 0"));

    assertThat(plan)
        .isEqualTo(
            new JobPlan(
                "heat",
                List.of(new Pool(Pool.DEFAULT_NAME, List.of("heat"), 4, 2, 6, 1, true)),
                7,
                Recovery.SPAWN,
                new Limits(
                    Duration.ofSeconds(2),
                    Duration.ofSeconds(90),
                    Duration.ofMillis(500),
                    0,
                    List.of(),
                    Optional.empty()),
                Workflow.NONE));
  }

  @Test
  void writingADocumentedDefaultChangesNothing() {
    Map<String, String> documented = new TreeMap<>();
    Crd.part("spec")
        .getProperties()
        .forEach(
            (field, schema) -> {
              Matcher value = Pattern.compile("Default: `(.+)`").matcher(schema.getDescription());
              if (value.find()) {
                documented.put(field, value.group(1));
              }
            });
    assertThat(documented)
        .containsOnlyKeys(
            "slotsPerWorker",
            "maxWorkers",
            "spares",
            "suspend",
            "stdin",
            "recovery",
            "ranks",
            "spawnTimeout",
            "workerLease",
            "recoveryTimeout",
            "failureLimit");

    documented.forEach(
        (field, value) -> {
          String base = field.equals("slotsPerWorker") ? LEAST : LEAST + ", slotsPerWorker: 3";
          String literal =
              Map.of("workers", "4", "workers * slotsPerWorker", "12").getOrDefault(value, value);
          assertThat(JobPlans.of(job(base + ", " + field + ": " + literal)))
              .as(field)
              .isEqualTo(JobPlans.of(job(base)));
        });
  }

  @Test
  void theCommandIsTakenAsWritten() {
    assertThat(pool("workers: 1, command: [sh, -c, 'echo $$ $(HOME) \"a  b\"', '']").command())
        .containsExactly("sh", "-c", "echo $$ $(HOME) \"a  b\"", "");
  }

  @Test
  void theTemplateSuppliesTheCommandOnlyWhenTheSpecHasNone() {
    String template = "workers: 1, template: {spec: {containers: [{command: [a], args: [b]}]}}";

    assertThat(pool(template).command()).containsExactly("a", "b");
    assertThat(pool(template + ", command: [c]").command()).containsExactly("c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      resources: {}                                                    | true
      resources: {requests: {cpu: 1999m}, limits: {cpu: 4}}            | true
      resources: {requests: {cpu: 2}}                                  | false
      resources: {limits: {cpu: 2}}                                    | false
      template: {spec: {containers: [{resources: {limits: {cpu: 3}}}]}} | false
      """)
  void cpusAreSharedUnlessEachSlotHasOne(String resources, boolean shared) {
    assertThat(pool(LEAST + ", slotsPerWorker: 2, " + resources).sharedCpus()).isEqualTo(shared);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      maxWorkers: 3                             | maxWorkers must be from 4
      ranks: 5                                  | ranks must be from 1 to 4
      workerLease: 999ms                        | workerLease must be at least 1s
      resources: {requests: {cpu: lots}}        | cpu is not a quantity
      recovery: Maybe                           | spec.recovery cannot be read
      env: [{name: A, value: {not: text}}]      | spec.env[0].value cannot be read
      """)
  void anErrorNamesItsField(String fields, String message) {
    MpiJob job = job(LEAST + ", " + fields);

    assertThat(job.getMetadata().getName()).isEqualTo("heat");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JobPlans.of(job))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "30s,PT30S",
    "1m30s,PT90S",
    "500ms,PT0.5S",
    "1.5h,PT90M",
    "1m1ms,PT60.001S",
    "0.001ms,PT0.000001S"
  })
  void durationsAddUp(String text, Duration expected) {
    assertThat(Durations.parse("field", text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "-1s", "1d", "1 s", "1s\n", "PT1S", "9999999h"})
  void otherTextsAreNoDurations(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Durations.parse("workerLease", text))
        .withMessageStartingWith("workerLease must be a duration");
  }

  private static Pool pool(String spec) {
    return JobPlans.of(job(spec)).pools().getFirst();
  }
}
