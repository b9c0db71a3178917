package dev.anole.runtime.job;

import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.runtime.job.Worker.Standing;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.ToAgent;
import java.util.Optional;

/**
 * Decides who is in the job and who is lost. A proven death takes effect at once. Silence takes a
 * whole lease, by when the agent has paused its ranks, and then the resource manager's commit, so
 * that a coordinator that is itself cut off can condemn nobody.
 */
final class Membership {
  /** What follows from a worker's coming and going. */
  interface Consequences {
    void joined(Worker worker, FromAgent.Hello hello);

    /** The worker is off the roster, and none of its ranks can run any more. */
    void lost(Worker worker, Fate fate, String cause);
  }

  private final int epoch;
  private final JobPlan plan;
  private final Roster roster;
  private final RollCall rollCall;
  private final Books books;
  private final Surroundings outside;
  private final Consequences consequences;
  private long lastCheck;

  Membership(Context job, int epoch, Consequences consequences) {
    this.epoch = epoch;
    this.consequences = consequences;
    plan = job.plan();
    roster = job.roster();
    rollCall = job.rollCall();
    books = job.books();
    outside = job.outside();
    lastCheck = outside.now();
  }

  void hello(FromAgent.Hello hello) {
    Worker worker = roster.find(hello.worker());
    if (worker == null || worker.standing == Standing.CONDEMNED) {
      outside.send(hello.worker(), new ToAgent.Dismissed());
      return;
    }
    worker.welcome(epoch, plan, hello);
    if (!worker.hasAgent()) {
      worker.standing = Standing.JOINED;
      consequences.joined(worker, hello);
    }
  }

  void farewell(Worker worker) {
    worker.saidFarewell = true;
    if (worker.standing == Standing.LEAVING && worker.lossCause.isEmpty()) {
      roster.remove(worker);
      rollCall.excuse(worker);
    } else {
      lose(worker, Fate.TERMINATED, "it was told to stop");
    }
  }

  void gone(Worker worker, Fate fate, String cause) {
    if (fate != Fate.WITHDRAWN || worker.standing == Standing.ORDERED) {
      lose(worker, fate, cause);
    } else if (worker.standing == Standing.JOINED) {
      // That proves no death. An agent that can hear us supplies the proof; a lease does otherwise.
      worker.lossCause = Optional.of(cause);
      roster.release(worker);
    }
  }

  void checkLeases() {
    long now = outside.now();
    long lease = plan.limits().workerLease().toMillis();
    boolean overslept = now - lastCheck > lease / 2; // Then the silence may be our own deafness.
    lastCheck = now;
    for (Worker worker : roster.all()) {
      if (worker.standing == Standing.CONDEMNED) {
        if (books.isCommitted(worker.verdictReport)) {
          lose(worker, Fate.WITHDRAWN, worker.lossCause.orElseThrow());
        }
      } else if (overslept) {
        worker.silence = new Silence(now);
      } else if (worker.standing != Standing.ORDERED
          && worker.silence.isDamning(now, lease, books)) {
        condemn(worker, "it was silent for " + Words.duration(plan.limits().workerLease()));
      }
    }
  }

  /** An idle worker beyond the starting size is not missed, so what follows it replaces nothing. */
  private void recordLoss(Worker worker, String cause) {
    long others =
        roster.working(worker.pool).stream().filter(other -> !other.equals(worker)).count();
    books.recordLoss(
        worker,
        cause,
        worker.hasWorked && (worker.busySlots > 0 || others < worker.pool.workers()));
  }

  private void condemn(Worker worker, String cause) {
    worker.standing = Standing.CONDEMNED;
    worker.lossCause = Optional.of(worker.lossCause.orElse(cause));
    worker.verdictReport = books.nextReport();
    recordLoss(worker, worker.lossCause.orElseThrow());
  }

  private void lose(Worker worker, Fate fate, String evidence) {
    String cause = worker.lossCause.orElse(evidence);
    if (worker.standing != Standing.CONDEMNED) {
      recordLoss(worker, cause);
    }
    roster.remove(worker);
    rollCall.excuse(worker);
    consequences.lost(worker, fate, cause);
  }
}
