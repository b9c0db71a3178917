package dev.anole.e2e.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A job of e2e/programs/tally.c, which computes until it is told to finish. It is watched through
 * its folder, and so also while the launcher or the API server is away.
 */
public record Tally(ClusterJob job, Path folder, int ranks) {
  /** Who is a rank. */
  public record Holder(String worker, long pid) {}

  /** The manifest, as far as tests vary it. Fields are in YAML's flow style, without braces. */
  public static final class Spec {
    private final String name;
    private final int workers;
    private final List<String> jobFields = new ArrayList<>();
    private final List<String> podFields = new ArrayList<>();
    private int slots = 1;
    private String habit = "plain";

    private Spec(String name, int workers) {
      this.name = name;
      this.workers = workers;
    }

    public Spec slots(int slots) {
      this.slots = slots;
      return this;
    }

    public Spec habit(String habit) {
      this.habit = habit;
      return this;
    }

    public Spec with(String fields) {
      jobFields.add(fields);
      return this;
    }

    public Spec withPod(String fields) {
      podFields.add(fields);
      return this;
    }

    /** The namespace must be privileged, for the folder's hostPath. */
    public Tally submit(Namespace namespace) {
      Path folder = LocalCluster.sharedFolder(namespace.name + "-" + name);
      String spec =
          """
          %s, workers: %d, slotsPerWorker: %d, command: [tally, /tally, %s], %s
            template: {spec: {%s volumes: [{name: tally, hostPath: {path: '%s'}}],
              containers: [{name: main, volumeMounts: [{name: tally, mountPath: /tally}]}]}}"""
              .formatted(
                  ClusterJob.PROGRAMS,
                  workers,
                  slots,
                  habit,
                  listed(jobFields),
                  listed(podFields),
                  folder);
      return new Tally(namespace.submit(name, spec), folder, workers * slots);
    }

    private static String listed(List<String> fields) {
      return fields.stream().map(field -> field + ", ").collect(joining());
    }
  }

  public static Spec named(String name, int workers) {
    return new Spec(name, workers);
  }

  /** The step of the latest checkpoint. */
  public long step() {
    return lines("checkpoint").stream().mapToLong(Tally::stepOf).findFirst().orElse(0);
  }

  /** Waits until all ranks have computed since this call. */
  public Tally awaitProgress() {
    // The next checkpoint may be of steps that were done before.
    for (int checkpoints = 0; checkpoints < 2; checkpoints++) {
      long before = step();
      await("to compute", () -> step() > before);
    }
    return this;
  }

  /** Waits until the job computes, and its status says so. */
  public Tally awaitRunning() {
    job.awaitPhase("Running");
    return awaitProgress();
  }

  /** Waits until another process than this one is that rank, and all ranks compute. */
  public void awaitSuccessor(int rank, Holder old) {
    await("to replace " + old, () -> !holders().get(rank).equals(old));
    awaitProgress();
  }

  /** The latest process to be each rank, in order of rank. */
  public List<Holder> holders() {
    return IntStream.range(0, ranks)
        .mapToObj(rank -> lines("rank-" + rank))
        .filter(claims -> !claims.isEmpty())
        .map(claims -> claims.getLast().split(" ", 2))
        .map(words -> new Holder(words[0], Long.parseLong(words[1])))
        .toList();
  }

  /** A rank's number for each warning that it got. */
  public List<Integer> warned() {
    return lines("warnings").stream().map(Integer::valueOf).toList();
  }

  /** "WORKER still ran rank R", for each process that ran beside its successor. */
  public List<String> overlaps() {
    return lines("overlaps");
  }

  public void tellToFinish() {
    try {
      Files.writeString(folder.resolve("finish"), "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Optional<String> answer() {
    return lines("answer").stream().findFirst();
  }

  /** Computes again what the program should have, in as many steps as its answer took. */
  public boolean isRight(String answer) {
    long[] values = new long[ranks];
    long steps = stepOf(answer);
    for (long step = 1; step <= steps; step++) {
      long[] old = values.clone();
      for (int rank = 0; rank < ranks; rank++) {
        values[rank] = old[rank] * 31 + old[(rank + ranks - 1) % ranks] * 38 + step * (rank + 1);
      }
    }
    return answer.equals(
        steps + " " + Arrays.stream(values).mapToObj(Long::toUnsignedString).collect(joining(" ")));
  }

  /** Ends the job, and insists on the right answer, these counts, and that no rank ran twice. */
  public JsonNode finish(int replacements, int restarts) {
    tellToFinish();
    JsonNode status = job.awaitEnd("Succeeded");
    assertThat(answer()).as("the answer of " + job.name()).get().matches(this::isRight);
    assertThat(overlaps()).as("ranks that ran twice").isEmpty();
    assertThat(List.of(status.path("replacements").asInt(-1), status.path("restarts").asInt(-1)))
        .as("replacements and restarts of %s in %s", job.name(), status.toPrettyString())
        .containsExactly(replacements, restarts);
    return status;
  }

  /** All that the folder holds. */
  public String describe() {
    return Stream.concat(
            Stream.of("checkpoint", "answer", "overlaps", "warnings"),
            IntStream.range(0, ranks).mapToObj(rank -> "rank-" + rank))
        .map(file -> file + ": " + lines(file) + "\n")
        .collect(joining());
  }

  private void await(String what, Callable<Boolean> condition) {
    Namespace.eventually().alias(job.name() + " " + what).until(condition);
  }

  private static long stepOf(String line) {
    return Long.parseLong(line.split(" ", 2)[0]);
  }

  private List<String> lines(String file) {
    try {
      return Files.readAllLines(folder.resolve(file));
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
