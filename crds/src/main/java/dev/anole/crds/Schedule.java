package dev.anole.crds;

import dev.anole.protocol.plan.Durations;
import java.time.Duration;
import java.util.Optional;

/** When a job may run and how long it is kept. Unlike its plan, this may change at any time. */
public record Schedule(
    boolean suspend, Optional<Duration> deadline, Optional<Duration> ttlAfterFinished) {

  /**
   * Reads it from a spec.
   *
   * @throws IllegalArgumentException with a message for the user, if a duration is not valid
   */
  public static Schedule of(MpiJobSpec spec) {
    return new Schedule(
        Boolean.TRUE.equals(spec.suspend()),
        Optional.ofNullable(spec.deadline()).map(text -> Durations.parse("deadline", text)),
        Optional.ofNullable(spec.ttlAfterFinished())
            .map(text -> Durations.parse("ttlAfterFinished", text)));
  }
}
