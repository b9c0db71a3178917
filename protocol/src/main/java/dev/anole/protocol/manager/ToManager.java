package dev.anole.protocol.manager;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.plan.Grant;
import java.util.List;
import java.util.Optional;

/** What a job's runtime says to its resource manager. */
public sealed interface ToManager {

  /**
   * From an agent: asks where the coordinator is. The answer waits until there is one.
   *
   * @param unreachable where it has just failed to reach the coordinator
   */
  record Locate(int worker, Optional<Endpoint> unreachable) implements ToManager {}

  /** From a coordinator, first on every connection: where agents reach it. */
  record Register(int epoch, Endpoint endpoint) implements ToManager {}

  /**
   * From a coordinator, after every change and on every new connection: its whole state, so a
   * report makes all earlier ones void. The manager starts the listed workers that it has not yet
   * started, removes all others, and answers {@link FromManager.Committed} once the ledger is
   * stored.
   *
   * @param sequence grows within one epoch
   * @param notices those that no commit has covered yet
   */
  record Report(long sequence, Ledger ledger, List<Grant> workers, List<Notice> notices)
      implements ToManager {
    /** While the manager is away, older notices give way to newer ones. */
    public static final int MOST_NOTICES = 100;
  }

  /** From a coordinator that has nothing to report. */
  record KeepAlive() implements ToManager {}

  /**
   * A turn in the job's life, for people to read.
   *
   * @param id grows within one epoch; a notice may be reported more than once
   * @param reason one CamelCase word
   */
  record Notice(long id, boolean warning, String reason, String message) {}
}
