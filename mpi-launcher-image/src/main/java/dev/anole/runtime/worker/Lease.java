package dev.anole.runtime.worker;

import java.time.Duration;

/**
 * An agent's right to run ranks. It counts from when the agent <i>sent</i> the last ping that was
 * answered, and is shorter than the silence that the coordinator waits out. So it always ends
 * before the worker can be declared lost.
 */
final class Lease {
  private static final int PINGS_PER_LEASE = 10;
  private static final int PINGS_OF_MARGIN = 2;

  private final long lengthMillis;
  private long renewedAt;

  Lease(Duration workerLease, long sentAt) {
    lengthMillis = workerLease.toMillis();
    renewedAt = sentAt;
  }

  void renew(long sentAt) {
    renewedAt = Math.max(renewedAt, sentAt);
  }

  boolean isValid(long now) {
    return now - renewedAt < lengthMillis - PINGS_OF_MARGIN * pingIntervalMillis();
  }

  long pingIntervalMillis() {
    return pingIntervalMillis(lengthMillis);
  }

  static long pingIntervalMillis(long leaseMillis) {
    return leaseMillis / PINGS_PER_LEASE;
  }
}
