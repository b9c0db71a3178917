package dev.anole.e2e.bench;

import static java.util.stream.Collectors.joining;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Desk;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How soon the command answers. */
@Tag("bench")
class CommandBenchmark {
  private static final int JOBS = 20;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"--help", "run --help", "validate job.yaml", "validate openmpi.jdl"})
  void offline(String line) throws Exception {
    Desk desk = new Desk(folder, Path.of("/dev/null"));
    desk.take("heat");
    desk.take("grid");
    Figures figures = new Figures();
    for (int round = 0; round < Figures.ROUNDS; round++) {
      figures.add(millis(desk.builder(line)));
    }
    figures.print("anole " + line, "ms", "the target is 300");
  }

  @Test
  void list() throws Exception {
    try (Namespace namespace = new Namespace("restricted")) {
      namespace.apply(
          IntStream.range(0, JOBS)
              .mapToObj(
                  i ->
                      ClusterJob.manifest(
                          "job-" + i,
                          ClusterJob.EXAMPLES + ", workers: 1, command: [hello], suspend: true"))
              .collect(joining("\n---\n")));
      new ClusterJob(namespace, "job-" + (JOBS - 1)).awaitPhase("Suspended");
      Desk desk = new Desk(folder, User.kubeconfig(namespace, folder));
      ProcessBuilder get = desk.builder("list").command("kubectl", "get", "mj");
      millis(get); // Fills its cache of the server's resources.
      Figures kubectl = new Figures();
      Figures anole = new Figures();
      for (int round = 0; round < Figures.ROUNDS; round++) {
        kubectl.add(millis(get));
        anole.add(millis(desk.builder("list")));
      }
      kubectl.print("list " + JOBS + " jobs: kubectl get mj", "ms");
      anole.print(
          "list " + JOBS + " jobs: anole list",
          "ms",
          Math.round(anole.median() - kubectl.median()) + " more; the target is 500");
    }
  }

  private static double millis(ProcessBuilder command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Desk.finish(command).expect(0);
    return (System.nanoTime() - start) / 1e6;
  }
}
