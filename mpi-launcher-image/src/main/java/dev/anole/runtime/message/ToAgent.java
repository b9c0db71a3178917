package dev.anole.runtime.message;

import dev.anole.protocol.plan.JobPlan;

/** A frame from a coordinator. {@code received} counts the events that it has had. */
public sealed interface ToAgent {
  /**
   * Renews a lease.
   *
   * @param from when it begins, on the agent's clock; never after the frame that it answers was
   *     sent
   * @param clock the coordinator's own
   */
  record Renewal(long from, long clock) {}

  /** Admits, or readmits, a worker. */
  record Welcome(int epoch, JobPlan plan, String pool, long received, Renewal renewal)
      implements ToAgent {}

  record Pong(long received, Renewal renewal) implements ToAgent {}

  record Tell(long received, Order order) implements ToAgent {}

  /** The worker is no longer part of the job. It kills its ranks and ends. */
  record Dismissed() implements ToAgent {}
}
