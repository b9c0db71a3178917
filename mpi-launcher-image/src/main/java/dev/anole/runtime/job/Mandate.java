package dev.anole.runtime.job;

import dev.anole.protocol.plan.JobPlan;
import dev.anole.runtime.message.ToAgent;
import java.util.List;

/**
 * How long ago this coordinator was last certain to have no successor at work. Leases count from
 * then, so those from a coordinator that is cut off run out like those from a dead one.
 *
 * <p>Two things give certainty. One is a commit from the resource manager. The other is word from
 * every working agent, since a successor judges nobody until one of those has gone over to it; that
 * is what lets ranks outlive the manager.
 */
final class Mandate {
  /** Agents' word is up to a fifth of the lease old. Beyond this share the manager is asked. */
  private static final double DOUBTFUL_SHARE_OF_LEASE = 0.3;

  private final Books books;
  private final Surroundings outside;
  private final long leaseMillis;
  private long certainAt;
  private long askedAt;

  /** The report whose commit is awaited, or 0. */
  private long question;

  Mandate(JobPlan plan, Books books, Surroundings outside) {
    this.books = books;
    this.outside = outside;
    leaseMillis = plan.limits().workerLease().toMillis();
    certainAt = outside.now() - leaseMillis;
  }

  ToAgent.Renewal renewal(long sentAt) {
    long now = outside.now();
    return new ToAgent.Renewal(sentAt - (now - certainAt), now);
  }

  /** A renewal that has run out already. */
  ToAgent.Renewal refusal(long sentAt) {
    return new ToAgent.Renewal(sentAt - leaseMillis, outside.now());
  }

  void confirmByAgents(List<Worker> workers) {
    long oldest = outside.now();
    for (Worker worker : workers) {
      if (!worker.spare && worker.standing != Worker.Standing.ORDERED) {
        oldest = Math.min(oldest, worker.loyalAt);
      }
    }
    certainAt = Math.max(certainAt, oldest);
  }

  void confirmByManager() {
    if (question != 0 && books.isCommitted(question)) {
      certainAt = Math.max(certainAt, askedAt);
      question = 0;
    }
    if (question == 0 && outside.now() - certainAt > DOUBTFUL_SHARE_OF_LEASE * leaseMillis) {
      question = books.demandReport();
      askedAt = outside.now();
    }
  }
}
