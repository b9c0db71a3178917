package dev.anole.operator;

import java.time.Duration;
import java.time.Instant;

/** Allows a burst, and after it one use per interval. */
final class Allowance {
  private final Duration interval;
  private final Duration burstTime;

  /** Uses so far are paid off at this time. */
  private Instant paidOff = Instant.EPOCH;

  Allowance(int burst, Duration interval) {
    this.interval = interval;
    this.burstTime = interval.multipliedBy(burst);
  }

  synchronized boolean take(Instant now) {
    Instant next = (paidOff.isAfter(now) ? paidOff : now).plus(interval);
    if (next.isAfter(now.plus(burstTime))) {
      return false;
    }
    paidOff = next;
    return true;
  }
}
