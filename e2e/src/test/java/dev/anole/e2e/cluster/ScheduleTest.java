package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Pause;
import dev.anole.e2e.support.Tally;
import dev.anole.e2e.support.Transcript;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Suspension, the deadline, and the time to live. */
class ScheduleTest extends FaultTest {
  private static final String HELLO = ClusterJob.EXAMPLES + ", workers: 1, command: [hello]";

  /** Says when it has started and when it is warned, and then leaves as if it had finished. */
  private static final String LEAVES_WHEN_WARNED =
      ClusterJob.EXAMPLES
          + ", workers: 2, command: [sh, -c, 'trap \"echo warned; exit 0\" USR1; echo start $ANOLE_RESTARTS $MARK; while :; do sleep 0.1; done']";

  @Test
  @Tag("cluster")
  void aJobIsCreatedSuspendedAndResumedAndSuspendedTwice() {
    ClusterJob job =
        namespace.submit(
            "job", LEAVES_WHEN_WARNED + ", warning: {}, recovery: None, suspend: true");
    job.awaitPhase("Suspended");
    assertThat(namespace.pods()).isEmpty();

    for (int run = 0; run < 2; run++) {
      String template =
          "{spec: {containers: [{name: main, env: [{name: MARK, value: run%d}]}]}}".formatted(run);
      assertThat(patch("{spec: {suspend: false, template: " + template + "}}").code()).isZero();
      Transcript log = namespace.follow(run == 0 ? "job-launcher" : "job-launcher-2");
      log.awaitMatches("start %d run%<d".formatted(run), 2);
      job.awaitPhase("Running");
      assertThat(patch("{spec: {template: null}}").output())
          .contains("only while the job is suspended");

      job.setSuspended(true);
      log.awaitMatches(" warned$", 2);
      job.awaitPhase("Suspended");
      Namespace.eventually()
          .untilAsserted(
              () ->
                  assertThat(namespace.pods())
                      .allSatisfy(
                          pod -> {
                            assertThat(pod.getMetadata().getName()).contains("launcher");
                            assertThat(pod.getStatus().getPhase()).isEqualTo("Succeeded");
                          }));
    }
    assertThat(patch("{spec: {workers: 3}}").output()).contains("workers cannot be changed");
    assertThat(patch("{spec: {spares: 1}}").output()).contains("spares cannot be changed");
    assertThat(job.status().path("replacements").asInt(-1)).isZero();
    job.awaitEvents("Suspended", "Resumed");
  }

  @Test
  @Tag("thorough")
  void suspendingAndResumingInHasteRunsNoRankTwice() {
    Tally tally =
        Tally.named("job", 2).habit("leave").with("warning: {}, workerLease: 3s").submit(namespace);
    for (int pause : List.of(0, 100, 300, 3000, 0, 1000, 5000, 50)) {
      Pause.of(Duration.ofMillis(pause));
      tally.job().setSuspended(true);
      Pause.of(Duration.ofMillis(pause / 2));
      tally.job().setSuspended(false);
    }
    // The last order may still be on its way.
    Namespace.eventually()
        .during(Duration.ofSeconds(3))
        .until(() -> tally.job().status().path("phase").asText().equals("Running"));
    tally.awaitProgress().tellToFinish();

    tally.job().awaitEnd("Succeeded");
    assertThat(tally.answer()).get().matches(tally::isRight);
    assertThat(tally.overlaps()).isEmpty();
  }

  @Test
  @Tag("thorough")
  void aJobWhoseLauncherNeverStartedIsSuspendedAndResumed() {
    ClusterJob job =
        namespace.submit(
            "job", HELLO + ", workerLease: 2s, launcher: {nodeSelector: {no-such: label}}");
    job.awaitMessage("job-launcher cannot be scheduled");

    job.setSuspended(true);
    job.awaitPhase("Suspended");
    Namespace.eventually().until(() -> namespace.pods().isEmpty());
    assertThat(patch("{spec: {suspend: false, launcher: null}}").code()).isZero();

    job.awaitEnd("Succeeded");
  }

  @Test
  @Tag("cluster")
  void aDeadlineWarnsTheRanksAndFailsTheJobWhichIsThenDeleted() {
    ClusterJob job =
        namespace.submit("job", LEAVES_WHEN_WARNED + ", warning: {grace: 10m}, deadline: 1h");
    ClusterJob stuck =
        namespace.submit(
            "stuck", HELLO + ", deadline: 2s, template: {spec: {nodeSelector: {no-such: label}}}");
    Transcript log = job.follow();
    log.awaitMatches("start 0", 2);
    job.awaitPhase("Running");

    assertThat(patch("{spec: {deadline: 10m1s}}").code()).isZero();

    log.awaitMatches(" warned$", 2);
    assertThat(job.awaitEnd("Failed").path("reason").asText()).isEqualTo("DeadlineExceeded");
    assertThat(stuck.awaitEnd("Failed").path("message").asText()).contains("did not start within");
    assertThat(patch("{spec: {ttlAfterFinished: 1s}}").code()).isZero();
    awaitDeletion();
  }

  @Test
  @Tag("thorough")
  void theTimeToLiveOutlastsTheOperator() {
    namespace.submit("job", HELLO + ", ttlAfterFinished: 10s").awaitEnd("Succeeded");

    Operator.killAll();

    awaitDeletion();
  }

  private void awaitDeletion() {
    Namespace.eventually()
        .until(() -> namespace.tryKubectl("", "get", "mj", "job").output().contains("NotFound"));
    awaitGone("job-launcher");
  }

  private Command.Result patch(String change) {
    return namespace.tryKubectl(
        "", "patch", "mj", "job", "--type=merge", "--patch", "---\n" + change);
  }
}
