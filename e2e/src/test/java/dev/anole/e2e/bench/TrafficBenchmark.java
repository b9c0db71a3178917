package dev.anole.e2e.bench;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Namespace;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MPI's own speed under Anole and under mpirun: between two pods, and within one. */
@Tag("bench")
class TrafficBenchmark {
  @RegisterExtension static final Quiet QUIET = new Quiet();

  /** The image has waiting ranks sleep, which would hide any difference. Both sides undo that. */
  private static final String YIELD_STRATEGY = "OMPI_MCA_threads_pthreads_yield_strategy";

  /** Seccomp slows system calls, and privileges decide how ranks copy memory. sshd needs root. */
  private static final String AS_BASELINE =
      "securityContext: {runAsUser: 0, capabilities: {}, seccompProfile: {type: Unconfined}}";

  private static final List<String> MEASURES = List.of("latency", "bandwidth", "allreduce");
  private static final List<String> UNITS = List.of("us", "MB/s", "us");

  @ParameterizedTest
  @CsvSource({"TCP, 2, 1", "shared memory, 1, 2"})
  void traffic(String transport, int workers, int slots) {
    // One node for all pods, so that the scheduler's choice does not decide the result.
    String node = Namespace.API.nodes().list().getItems().getLast().getMetadata().getName();
    String spec =
        "%s, workers: %d, slotsPerWorker: %d, command: [traffic], env: [{name: %s, value: sched_yield}], template: {spec: {nodeName: %s, containers: [{name: main, %s}]}}"
            .formatted(ClusterJob.PROGRAMS, workers, slots, YIELD_STRATEGY, node, AS_BASELINE);
    Map<String, Figures> results = new HashMap<>();
    for (int round = 0; round < Figures.ROUNDS; round++) {
      measure(results, "Restart", _ -> ClusterJob.manifest("job", spec));
      measure(results, "Spawn", _ -> ClusterJob.manifest("job", spec + ", recovery: Spawn"));
      measure(
          results,
          "mpirun",
          namespace ->
              Baselines.overSsh(
                      namespace,
                      "job",
                      "anole-test/programs:dev",
                      workers,
                      slots,
                      "env " + YIELD_STRATEGY + "=sched_yield traffic")
                  .replace("  restartPolicy:", "  nodeName: " + node + "\n  restartPolicy:"));
    }
    for (String measure : MEASURES) {
      String unit = UNITS.get(MEASURES.indexOf(measure));
      Figures baseline = results.get("mpirun" + measure);
      baseline.print(measure + ", " + transport + ": mpirun", unit);
      for (String policy : List.of("Restart", "Spawn")) {
        Figures ours = results.get(policy + measure);
        double percent = 100 * (ours.median() / baseline.median() - 1);
        ours.print(
            measure + ", " + transport + ": Anole, " + policy,
            unit,
            String.format(Locale.ROOT, "%+.1f%%", percent));
      }
    }
  }

  private static void measure(
      Map<String, Figures> results, String side, Function<Namespace, String> manifest) {
    MatchResult line =
        QUIET.sample(
            namespace -> {
              namespace.apply(manifest.apply(namespace));
              return namespace
                  .follow("job-launcher")
                  .awaitMatch("latency (\\S+) bandwidth (\\S+) allreduce (\\S+)");
            });
    for (int i = 0; i < MEASURES.size(); i++) {
      results
          .computeIfAbsent(side + MEASURES.get(i), _ -> new Figures())
          .add(Double.parseDouble(line.group(i + 1)));
    }
  }
}
