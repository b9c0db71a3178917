package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The program's own errors: which are tried again, and what is kept of the others. */
class CausesTest extends FaultTest {
  private static final String SMALL = "resources: {limits: {memory: 200Mi}}";

  /** On its first run, the second worker's rank holds an endless line in memory. */
  private static final String GREEDY =
      "command: [sh, -c, 'case $ANOLE_WORKER-$ANOLE_RESTARTS in *-1-0) exec tail /dev/zero;; *-0) exec sleep 600;; esac']";

  @Test
  @Tag("cluster")
  void aListedExitCodeIsTriedAgainUntilTheProgramPasses() {
    ClusterJob job =
        namespace.submit(
            "job",
            ClusterJob.EXAMPLES
                + ", workers: 2, restartOn: [3], command: [sh, -c, '[ $ANOLE_RESTARTS = 2 ] || exit 3']");

    JsonNode status = job.awaitEnd("Succeeded");

    assertThat(status.path("restarts").asInt()).isEqualTo(2);
    assertThat(status.at("/history/failures").asInt()).isEqualTo(2);
  }

  @Test
  @Tag("cluster")
  void aCrashIsNamedAndItsPodIsKept() {
    ClusterJob job =
        namespace.submit("job", ClusterJob.PROGRAMS + ", workers: 2, command: [misbehave, crash]");

    assertEvidence(job, "rank 1", "SIGSEGV");
  }

  @Test
  @Tag("thorough")
  void aKillForMemoryIsNamedAndItsPodIsKept() {
    ClusterJob job =
        namespace.submit(
            "job", "%s, workers: 2, %s, %s".formatted(ClusterJob.EXAMPLES, SMALL, GREEDY));

    assertEvidence(job, "memory");
    assertThat(job.status().path("reason").asText()).isEqualTo("OutOfMemory");
    assertThat(job.status().path("exitCode").asInt()).isEqualTo(137);
  }

  @Test
  @Tag("thorough")
  void aKillForMemoryIsTriedAgainIfItIsListed() {
    ClusterJob job =
        namespace.submit(
            "job",
            "%s, workers: 2, restartOn: [137], %s, %s"
                .formatted(ClusterJob.EXAMPLES, SMALL, GREEDY));

    assertThat(job.awaitEnd("Succeeded").path("restarts").asInt()).isEqualTo(1);
  }

  private void assertEvidence(ClusterJob job, String... words) {
    String message = job.awaitEnd("Failed").path("message").asText();
    awaitGone("job-worker-0");
    Pod kept =
        Namespace.eventually()
            .until(
                () -> job.pod("worker-1"),
                pod -> List.of("Succeeded", "Failed").contains(pod.getStatus().getPhase()));
    assertThat(kept.isMarkedForDeletion()).isFalse();
    assertThat(message).contains(words).contains("job-worker-1", kept.getSpec().getNodeName());
  }
}
