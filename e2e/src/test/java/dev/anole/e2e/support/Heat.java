package dev.anole.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;

/** Reads what the heat example prints. */
public final class Heat {
  private static final String CHECKSUM = "heat: checksum ([0-9a-f]{16}) ";

  private Heat() {}

  public record Rank(String host, long pid) {}

  public static String computing(int repairs) {
    return "heat: rank (\\d+) computing on (\\S+), pid (\\d+), step \\d+, repairs " + repairs + "$";
  }

  /** Waits until all ranks compute after that many repairs, and returns them in order. */
  public static List<Rank> awaitComputing(Transcript output, int ranks, int repairs) {
    return output.awaitMatches(computing(repairs), ranks).stream()
        .sorted(Comparator.comparingInt(line -> Integer.parseInt(line.group(1))))
        .map(line -> new Rank(line.group(2), Long.parseLong(line.group(3))))
        .toList();
  }

  public static List<String> checksums(Transcript output) {
    output.awaitAll();
    return output.matches(CHECKSUM).stream()
        .map((MatchResult line) -> line.group(1))
        .distinct()
        .toList();
  }

  /** The answer of one undisturbed rank, which needs no launcher of ours. */
  public static String expectedChecksum(int steps, int size) {
    ProcessBuilder alone =
        new ProcessBuilder(
            Repository.path("build/examples/heat").toString(),
            "--steps",
            "" + steps,
            "--size",
            "" + size);
    alone.environment().putAll(Repository.mpiSettings());
    try (Command run = new Command(alone)) {
      assertThat(run.finish().code()).isZero();
      return run.output.awaitMatch(CHECKSUM).group(1);
    }
  }

  /** A local rank's parent is its worker's agent. */
  public static ProcessHandle agentOf(Rank rank) {
    return ProcessHandle.of(rank.pid()).flatMap(ProcessHandle::parent).orElseThrow();
  }
}
