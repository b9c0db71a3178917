package dev.anole.client;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Paces the tries of something that may take a moment or an hour: quickly at first, then seldom.
 */
public final class Patience {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  private long since = System.nanoTime();

  public void restart() {
    since = System.nanoTime();
  }

  public boolean hasLasted(Duration limit) {
    return System.nanoTime() - since > limit.toNanos();
  }

  public void pause() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(
        Math.clamp(
            (System.nanoTime() - since) / 20, SHORTEST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos()));
  }
}
