package dev.anole.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.LocalCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * {@code make chaos}: plays schedules with consecutive seeds until enough faults have hit a live
 * job. A seed fixes the jobs and the blows, though not how they race with the cluster.
 */
@Tag("chaos")
class ChaosTest {
  private static final long FIRST_SEED = Long.getLong("chaos.seed", 1);
  private static final int FAULTS = Integer.getInteger("chaos.faults", 200);
  private static final int MOST_BAD_SEEDS = 3;

  @Test
  void jobsComeThroughWithTheRightAnswer() {
    LocalCluster.assumeInUse();
    Score score = new Score();
    List<String> violations = new ArrayList<>();
    Instant start = Instant.now();
    for (long seed = FIRST_SEED;
        score.faults() < FAULTS && violations.size() < MOST_BAD_SEEDS;
        seed++) {
      play(seed, score).ifPresent(violations::add);
      print(
          "after seed %d and %d s: %d faults, %d seeds with violations"
              .formatted(
                  seed,
                  Duration.between(start, Instant.now()).toSeconds(),
                  score.faults(),
                  violations.size()));
    }
    score.report().forEach(ChaosTest::print);
    assertThat(violations).isEmpty();
  }

  private static Optional<String> play(long seed, Score score) {
    try (Bout bout = new Bout(Schedule.of(seed), score)) {
      List<String> violations = bout.play();
      if (violations.isEmpty()) {
        return Optional.empty();
      }
      String report =
          "%s\nEvidence is in %s. To play it again: make chaos SEED=%d FAULTS=1"
              .formatted(String.join("\n", violations), bout.saveEvidence(), seed);
      report.lines().forEach(ChaosTest::print);
      return Optional.of(report);
    }
  }

  private static void print(String line) {
    System.out.println("CHAOS " + line);
  }
}
