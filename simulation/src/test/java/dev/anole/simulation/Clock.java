package dev.anole.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** Simulated time, and the one source of chance. The same seed gives the same run. */
final class Clock {
  private static final long START = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();

  private record Due(long time, long order, Runnable action) {}

  private final PriorityQueue<Due> queue =
      new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::order));
  private final SplittableRandom random;
  private final boolean tracing;
  private long now = START;
  private long scheduled;

  Clock(long seed, boolean tracing) {
    random = new SplittableRandom(seed);
    this.tracing = tracing;
  }

  long now() {
    return now;
  }

  Instant instant() {
    return Instant.ofEpochMilli(now);
  }

  Duration elapsed() {
    return Duration.ofMillis(now - START);
  }

  void after(long millis, Runnable action) {
    queue.add(new Due(now + millis, scheduled++, action));
  }

  /** Returns false if nothing is left to happen. */
  boolean step() {
    Due next = queue.poll();
    if (next != null) {
      now = next.time();
      next.action().run();
    }
    return next != null;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  void trace(Object who, Object what) {
    if (tracing) {
      System.out.printf("%9.3f %s: %s%n", (now - START) / 1000.0, who, what);
    }
  }
}
