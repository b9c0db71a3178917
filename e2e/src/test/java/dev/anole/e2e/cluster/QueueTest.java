package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs that wait for others. */
class QueueTest extends FaultTest {
  private static final String HELLO = ClusterJob.EXAMPLES + ", workers: 1, command: [hello]";

  @Test
  @Tag("cluster")
  void aJobRunsAfterOneThatSucceedsAndFailsAfterOneThatDoesNot() {
    ClusterJob second = namespace.submit("second", HELLO + ", after: [first]");
    ClusterJob held = namespace.submit("held", HELLO + ", after: [first, never]");
    ClusterJob last = namespace.submit("last", HELLO + ", after: [held]");
    second.awaitPhase("Queued");
    assertThat(namespace.pods()).isEmpty();

    namespace.submit("first", HELLO + ", ttlAfterFinished: 0s");

    second.awaitEnd("Succeeded");
    assertThat(held.status().at("/queue/waitingFor").toString()).isEqualTo("[\"never\"]");
    Namespace.eventually().until(() -> namespace.tryKubectl("", "get", "mj", "first").code() != 0);

    namespace.kubectl(
        "patch", "mj", "held", "--type=merge", "--patch={\"spec\": {\"cancel\": true}}");

    assertThat(last.awaitEnd("Failed").path("message").asText())
        .isEqualTo("the job waited for held, which failed (Cancelled)");
  }

  @Test
  @Tag("thorough")
  void aCycleFailsAllItsJobs() {
    ClusterJob hen = namespace.submit("hen", HELLO + ", after: [egg]");
    ClusterJob egg = namespace.submit("egg", HELLO + ", after: [hen]");

    assertThat(Stream.of(hen, egg).map(job -> job.awaitEnd("Failed").path("reason").asText()))
        .contains("DependencyCycle");
  }
}
