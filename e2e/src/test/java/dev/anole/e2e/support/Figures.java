package dev.anole.e2e.support;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Samples of one quantity. */
public final class Figures {
  /** Each comparison alternates between its sides this often. */
  public static final int ROUNDS = Integer.getInteger("bench.rounds", 7);

  private final List<Double> samples = new ArrayList<>();

  public void add(double sample) {
    samples.add(sample);
    Collections.sort(samples);
  }

  public double median() {
    return (samples.get(samples.size() / 2) + samples.get((samples.size() - 1) / 2)) / 2;
  }

  public double most() {
    return samples.getLast();
  }

  /** Prints one row of the results. */
  public void print(String what, String unit) {
    print(what, unit, "");
  }

  public void printSpeedUp(String what, Figures baseline) {
    print(
        what,
        "ms",
        String.format(Locale.ROOT, "%.2fx the baseline's speed", baseline.median() / median()));
  }

  public void print(String what, String unit, String remark) {
    System.out.printf(
        Locale.ROOT,
        "BENCH %-52s %9.2f %-4s (%.2f to %.2f, n=%d) %s%n",
        what,
        median(),
        unit,
        samples.getFirst(),
        samples.getLast(),
        samples.size(),
        remark);
  }

  /** From {@code start} to the last of some log lines, by the times that the node gave them. */
  public static double millisToLast(Instant start, Transcript log, String regex, int count) {
    Instant last =
        log.awaitMatches("^(\\S+) " + regex, count).stream()
            .map(line -> Instant.parse(line.group(1)))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    return Duration.between(start, last).toNanos() / 1e6;
  }
}
