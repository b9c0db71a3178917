package dev.anole.runtime.job;

/**
 * How long a worker has not been heard. A coordinator that is cut off hears nobody, so silence
 * counts against a worker only if the resource manager can be heard meanwhile.
 */
final class Silence {
  /**
   * How long an agent may take to find a coordinator that has come back, however short its lease.
   */
  static final long REDIAL_MILLIS = 6000;

  private final long since;
  private long notBefore;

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
    if (millis(now) <= leaseMillis || now < notBefore) {
      return false;
    }
    if (question == 0) {
      question = books.demandReport();
    }
    if (!books.isCommitted(question)) {
      return false;
    }
    if (reprieved || books.slowCommitAt() < now - REDIAL_MILLIS) {
      return true;
    }
    // Once only, or a manager that is merely slow would keep a dead worker in the job for ever.
    reprieved = true;
    notBefore = books.slowCommitAt() + REDIAL_MILLIS;
    question = 0;
    return false;
  }
}
