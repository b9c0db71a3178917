package dev.anole.client;

import java.time.Duration;

/** Pauses that double, and begin again from the shortest once a trouble has been away for long. */
public final class Backoff {
  private final Duration shortest;
  private final Duration longest;
  private final Patience sinceLast = new Patience();
  private Duration last = Duration.ZERO;

  public Backoff(Duration shortest, Duration longest) {
    this.shortest = shortest;
    this.longest = longest;
  }

  public Duration next() {
    long doubled = sinceLast.hasLasted(longest.multipliedBy(3)) ? 0 : 2 * last.toMillis();
    last = Duration.ofMillis(Math.clamp(doubled, shortest.toMillis(), longest.toMillis()));
    sinceLast.restart();
    return last;
  }
}
