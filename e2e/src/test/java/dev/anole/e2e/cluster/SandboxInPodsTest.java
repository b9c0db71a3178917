package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Transcript;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Files, hooks and scripts, with kubectl alone. */
class SandboxInPodsTest extends FaultTest {
  /** No worker can make the same file again, so whoever has it got it from the one hook. */
  private static final String PREPARED =
      ClusterJob.EXAMPLES
          + """
          , workers: 2, sandbox: {files: [{path: in put/seed, text: "seed "}]},
            hooks: {pre: 'cat "in put/seed" /proc/sys/kernel/random/uuid >made; echo "prepared $(cat made)"'}
          """
              .replace("\n", " ");

  @Test
  @Tag("cluster")
  void aScriptsRanksHaveTheSandboxAndWhatTheHookMade() {
    try (Namespace restricted = new Namespace("restricted")) {
      ClusterJob job =
          restricted.submit(
              "job",
              PREPARED
                  + ", script: \"mpirun sh -c 'echo $ANOLE_WORKER has $(cat made)'\\nmpirun -np 1 hello\"");
      Transcript log = job.follow();

      JsonNode status = job.awaitEnd("Succeeded");

      String made = madeIn(log.awaitAll());
      assertThat(log.awaitAll()).contains("job-worker-0 has " + made, "job-worker-1 has " + made);
      assertThat(status.at("/timeline/turns").findValuesAsText("reason"))
          .containsSubsequence("PreHookStarted", "ScriptStarted", "StepStarted", "StepStarted");
      Namespace.eventually().until(() -> restricted.pod("job-store") == null);
    }
  }

  @Test
  @Tag("cluster")
  void aReplacementGetsThePreparedFilesThoughTheStoreWentToo() {
    ClusterJob job =
        namespace.submit(
            "job",
            PREPARED
                + ", command: [sh, -c, 'echo $ANOLE_WORKER has $(cat made); [ $ANOLE_RESTARTS = 1 ] || sleep 600']");
    Transcript log = job.follow();
    job.awaitPhase("Running");

    namespace.forceDelete("job-store");
    namespace.delete("job-worker-0");

    assertThat(job.awaitEnd("Succeeded").path("replacements").asInt()).isEqualTo(1);
    assertThat(log.awaitAll()).contains("job-worker-2 has " + madeIn(log.awaitAll()));
  }

  /** Insists that the hook ran once. */
  private static String madeIn(String log) {
    List<String> made =
        Pattern.compile("prepared (seed \\S+)")
            .matcher(log)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(made).as(log).hasSize(1);
    return made.getFirst();
  }
}
