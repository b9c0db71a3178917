package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is left when a job has ended. */
@Tag("thorough")
class EndTest extends FaultTest {
  @Test
  void successLeavesNoWorkerOrSpare() {
    namespace
        .submit("job", ClusterJob.EXAMPLES + ", workers: 2, spares: 1, command: [hello]")
        .awaitEnd("Succeeded");
    Namespace.eventually()
        .until(
            () ->
                namespace
                    .kubectl("get", "pods,secrets", "--output=name")
                    .strip()
                    .equals("pod/job-launcher"));
    Namespace.eventually()
        .until(() -> namespace.pod("job-launcher").getStatus().getPhase().equals("Succeeded"));
  }

  @Test
  void aScriptThatFailsBeforeMpiLeavesItsCodeAndItsLastWords() {
    ClusterJob job =
        namespace.submit(
            "job",
            ClusterJob.EXAMPLES + ", workers: 1, command: [sh, -c, 'echo no input file; exit 1']");
    assertThat(job.awaitEnd("Failed").path("exitCode").asInt()).isEqualTo(1);
    Namespace.eventually()
        .until(
            () -> namespace.pod("job-launcher").getStatus().getPhase().matches("Succeeded|Failed"));
    assertThat(namespace.kubectl("logs", "job-launcher")).contains("no input file");
  }

  @Test
  void deletingAJobRemovesAllThatItOwns() {
    namespace
        .submit("job", ClusterJob.EXAMPLES + ", workers: 3, spares: 1, command: [sleep, '600']")
        .awaitPhase("Running");
    namespace.kubectl("delete", "mj", "job");
    Namespace.eventually()
        .until(() -> namespace.kubectl("get", "pods,secrets", "--output=name").isEmpty());
  }
}
