package dev.anole.operator.decide;

import dev.anole.crds.MpiJobStatus;
import dev.anole.protocol.manager.Ledger;
import java.time.Duration;
import java.time.Instant;

/**
 * Decides about a job whose status says that it is suspended.
 *
 * <p>If its coordinator suspended it, no rank is left. Otherwise the ledger still counts the old
 * workers, and the job resumes only when they cannot be running.
 */
record Suspension(Observation seen, Alarms alarms) {
  /** Workers that are cut off with their launcher compute on. Kubernetes gives a node as long. */
  static final Duration PRESUMED_DEAD = Duration.ofMinutes(5);

  /** A job that has never had a pod gets its first epoch when it is resumed. */
  static MpiJobStatus begin(Observation seen) {
    return seen.job().getStatus() == null && seen.pods().isEmpty() && seen.coordinator().isEmpty()
        ? seen.statuses().suspended(Ledger.EMPTY, 0)
        : seen.statuses()
            .suspended(
                Assignments.counting(seen.pods(), seen.ledgerToHandOn()), seen.status().epoch());
  }

  Decision next() {
    Ledger ledger = Assignments.counting(seen.pods(), seen.status().ledger());
    Instant since = Statuses.restingSince(seen.status());
    boolean noRankIsLeft = ledger.firstWorker() == ledger.nextWorker() || workersAreDead(since);
    if (!seen.schedule().suspend()
        && noRankIsLeft
        // It hangs up once it has its commit.
        && (seen.coordinator().isEmpty()
            || alarms.hasCome(since.plus(Removals.LAUNCHER_LINGERS)))) {
      return new Decision.Resume(seen.statuses().resumed(seen.plan(), ledger));
    }
    Removals removals = Removals.none();
    // Until then, a pod that will not go is the only sign that its ranks may be running.
    if (noRankIsLeft) {
      removals.addOverdue(seen.pods(), alarms);
    }
    seen.pods().workers().stream()
        .filter(pod -> !pod.terminating())
        .forEach(removals.released()::add);
    removals.addLaunchers(seen.pods().launchers(), since, alarms);
    return new Decision.Rest(
        seen.statuses().suspended(ledger, seen.status().epoch()), removals, alarms.next());
  }

  /**
   * Without a coordinator, an agent pauses its ranks within a lease, even if its pod has vanished.
   */
  private boolean workersAreDead(Instant since) {
    Duration lease = seen.plan().limits().workerLease();
    boolean launcherMayRun =
        seen.pods().launchers().stream()
            .anyMatch(pod -> pod.exit().isEmpty() && pod.node().isPresent());
    Duration patience = launcherMayRun ? PRESUMED_DEAD.plus(lease) : lease;
    return alarms.hasCome(since.plusSeconds(1).plus(lease)) // A status rounds times down.
        && seen.pods().workers().stream()
            .filter(pod -> pod.exit().isEmpty())
            .allMatch(
                pod ->
                    pod.dueToBeGone()
                        .filter(due -> alarms.hasCome(due.plus(patience)))
                        .isPresent());
  }
}
