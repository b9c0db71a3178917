package dev.anole.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Desk;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.User;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One large file to eight workers. Anole's time runs from the command's start until all ranks have
 * the file, and so includes starting the pods. That of {@code kubectl cp} starts with running pods.
 */
@Tag("bench")
class SandboxBenchmark {
  @RegisterExtension static final Quiet QUIET = new Quiet();

  private static final int WORKERS = 8;
  private static final String IMAGE = "anole-test/programs:dev";

  /** Each round of the large size writes 25 GB. */
  private static final int ROUNDS = Math.min(Figures.ROUNDS, 3);

  @TempDir Path folder;

  private final Figures client = new Figures();
  private final Figures store = new Figures();
  private final Figures agent = new Figures();

  @ParameterizedTest
  @ValueSource(ints = {100, 1000})
  void toEightWorkers(int megabytes) throws IOException {
    Path file = folder.resolve("input");
    try (OutputStream out = Files.newOutputStream(file)) {
      byte[] block = new byte[1_000_000];
      Random random = new Random(megabytes);
      for (int i = 0; i < megabytes; i++) {
        random.nextBytes(block);
        out.write(block);
      }
    }
    Figures anole = new Figures();
    Figures inTurn = new Figures();
    Figures atOnce = new Figures();
    for (int round = 0; round < ROUNDS; round++) {
      anole.add(QUIET.sample(in -> timeSandbox(in, megabytes * 1_000_000L)));
      inTurn.add(QUIET.sample(in -> timeCopies(in, file, 1)));
      atOnce.add(QUIET.sample(in -> timeCopies(in, file, WORKERS)));
    }
    String what = megabytes + " MB to " + WORKERS + " workers: ";
    inTurn.print(what + "kubectl cp to each", "ms");
    atOnce.printSpeedUp(what + "kubectl cp to all at once", inTurn);
    anole.printSpeedUp(what + "anole run --input", inTurn);
    client.print(what + "the command's peak", "MiB");
    store.print(what + "the store's peak", "MiB");
    agent.print(what + "the largest agent's peak", "MiB");
  }

  private double timeSandbox(Namespace namespace, long bytes) {
    try (Desk desk = new Desk(folder, User.kubeconfig(namespace, folder))) {
      long start = System.nanoTime();
      Command run =
          desk.start(
              "run --name job --image anole/examples:dev --input input -np " + WORKERS + " sh -c",
              "echo has $(stat -c %s input); exec sleep 600");
      run.output.awaitMatches("^has " + bytes + "$", WORKERS);
      double millis = (System.nanoTime() - start) / 1e6;

      client.add(peak(Files.readString(Path.of("/proc/" + run.process.pid() + "/status"))));
      store.add(peak(namespace, "job-store"));
      agent.add(
          Baselines.workers("job", WORKERS).stream()
              .mapToDouble(pod -> peak(namespace, pod))
              .max()
              .orElseThrow());
      return millis;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double timeCopies(Namespace namespace, Path file, int atOnce) {
    List<String> pods = Baselines.workers("bare", WORKERS);
    namespace.apply(Baselines.pods(namespace, "bare", IMAGE, pods, "exec sleep 3600"));
    namespace.kubectl("wait", "pods", "--all", "--for=condition=Ready", "--timeout=100s");
    long start = System.nanoTime();
    try (var copiers = Executors.newFixedThreadPool(atOnce)) {
      pods.stream()
          .map(pod -> CompletableFuture.runAsync(() -> copy(namespace, file, pod), copiers))
          .toList()
          .forEach(CompletableFuture::join);
    }
    return (System.nanoTime() - start) / 1e6;
  }

  /** Not by {@code Namespace.kubectl}, whose patience this may outlast. */
  private static void copy(Namespace namespace, Path file, String pod) {
    try {
      Process kubectl =
          new ProcessBuilder(
                  "kubectl",
                  "--kubeconfig",
                  System.getenv("ANOLE_TEST_KUBECONFIG"),
                  "--namespace",
                  namespace.name,
                  "cp",
                  file.toString(),
                  pod + ":/tmp/input")
              .redirectErrorStream(true)
              .start();
      String said = new String(kubectl.getInputStream().readAllBytes(), UTF_8);
      assertThat(kubectl.onExit().join().exitValue()).as(said).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Of the pod's first process, which is its agent or store. */
  private static double peak(Namespace namespace, String pod) {
    return peak(namespace.kubectl("exec", pod, "--", "cat", "/proc/1/status"));
  }

  /** The most that a process has had resident, mapped files included. */
  private static double peak(String status) {
    assertThat(status).containsPattern("Name:\\s+java");
    return Long.parseLong(status.replaceAll("(?s).*VmHWM:\\s+(\\d+).*", "$1")) / 1024.0;
  }
}
