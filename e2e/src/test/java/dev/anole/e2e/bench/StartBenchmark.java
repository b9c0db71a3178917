package dev.anole.e2e.bench;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Namespace;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From {@code kubectl apply} until all ranks are past MPI_Init. */
@Tag("bench")
class StartBenchmark {
  @RegisterExtension static final Quiet QUIET = new Quiet();

  @ParameterizedTest
  @CsvSource({
    "4, anole-test/programs:dev, FromImage",
    "8, anole-test/programs:dev, FromImage",
    "4, anole-test/foreign:dev, Injected",
    "8, anole-test/foreign:dev, Injected"
  })
  void start(int workers, String image, String runtime) {
    String spec =
        "image: '%s', runtime: %s, workers: %d, command: [hello]"
            .formatted(image, runtime, workers);
    Figures anole = new Figures();
    Figures ssh = new Figures();
    Figures bare = new Figures();
    for (int round = 0; round < Figures.ROUNDS; round++) {
      anole.add(QUIET.sample(in -> timeHello(in, workers, ClusterJob.manifest("job", spec))));
      ssh.add(
          QUIET.sample(
              in ->
                  timeHello(
                      in, workers, Baselines.overSsh(in, "job", image, workers, 1, "hello"))));
      bare.add(QUIET.sample(in -> timeBarePods(in, workers, image)));
    }
    String what = "start, " + workers + " workers, " + runtime + ": ";
    ssh.print(what + "mpirun over ssh", "ms");
    anole.printSpeedUp(what + "Anole", ssh);
    bare.printSpeedUp(what + "bare pods (limit)", ssh);
  }

  private static double timeHello(Namespace namespace, int workers, String manifest) {
    Instant start = Instant.now();
    namespace.apply(manifest);
    return Figures.millisToLast(
        start, namespace.follow("job-launcher"), "hello from rank", workers);
  }

  /** As many pods as a job has, until the last has run its first instruction. */
  private static double timeBarePods(Namespace namespace, int workers, String image) {
    List<String> pods = Baselines.workers("bare", workers + 1);
    Instant start = Instant.now();
    namespace.apply(Baselines.pods(namespace, "bare", image, pods, "echo up; exec sleep 600"));
    return pods.stream()
        .mapToDouble(pod -> Figures.millisToLast(start, namespace.follow(pod), "up", 1))
        .max()
        .orElseThrow();
  }
}
