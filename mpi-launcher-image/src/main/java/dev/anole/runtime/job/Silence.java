package dev.anole.runtime.job;

/**
 * How long a worker has not been heard. A coordinator that is cut off hears nobody, so silence
 * counts against a worker only if the resource manager can be heard meanwhile.
 */
final class Silence {
  /** A slower answer suggests that the coordinator has only just been reconnected itself. */
  private static final long PROMPT_MILLIS = 1000;

  private long since;
  private long askedAt;

  /** The report whose commit will show that the manager can be heard, or 0. */
  private long question;

  private boolean reprieved;

  Silence(long since) {
    this.since = since;
  }

  long millis(long now) {
    return now - since;
  }

  boolean isDamning(long now, long leaseMillis, Books books) {
    if (now - since <= leaseMillis) {
      return false;
    }
    if (question == 0) {
      question = books.demandReport();
      askedAt = now;
    }
    if (!books.isCommitted(question)) {
      return false;
    }
    if (now - askedAt <= PROMPT_MILLIS || reprieved) {
      return true;
    }
    // Once only, or a manager that is merely slow would keep a dead worker in the job for ever.
    reprieved = true;
    since = now;
    question = 0;
    return false;
  }
}
