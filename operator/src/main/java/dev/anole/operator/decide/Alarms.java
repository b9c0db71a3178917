package dev.anole.operator.decide;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers whether a time has come, and keeps the earliest one asked about that has not. */
final class Alarms {
  private final Instant now;
  private @Nullable Instant earliest;

  Alarms(Instant now) {
    this.now = now;
  }

  boolean hasCome(Instant time) {
    if (time.isAfter(now) && (earliest == null || time.isBefore(earliest))) {
      earliest = time;
    }
    return !time.isAfter(now);
  }

  /** How long until some answer would be different. */
  Optional<Duration> next() {
    return Optional.ofNullable(earliest).map(time -> Duration.between(now, time));
  }

  static Instant later(Instant one, Instant other) {
    return one.isAfter(other) ? one : other;
  }
}
