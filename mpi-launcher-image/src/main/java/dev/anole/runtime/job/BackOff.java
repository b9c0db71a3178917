package dev.anole.runtime.job;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Slows down a job whose attempts keep ending as soon as they begin. */
final class BackOff {
  private static final Duration SHORT_ATTEMPT = Duration.ofSeconds(10);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private Duration next = Duration.ZERO;

  /** How long to wait after an attempt of this length. */
  Duration after(Duration attempt) {
    if (attempt.compareTo(SHORT_ATTEMPT) >= 0) {
      next = Duration.ZERO;
      return next;
    }
    Duration pause = next;
    next =
        pause.isZero()
            ? FIRST_PAUSE
            : Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    return pause;
  }
}
