package dev.anole.runtime.job;

import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.job.Worker.Standing;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.ToAgent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides who is in the job and who is lost. A proven death takes effect at once. Silence takes a
 * whole lease, by when the agent has paused its ranks, and then the resource manager's commit, so
 * that a coordinator that is itself cut off can condemn nobody.
 */
final class Membership {
  /** What follows from a worker's coming and going. */
  interface Consequences {
    void joined(Worker worker, FromAgent.Hello hello);

    /** Whether an agent that has served an earlier coordinator may still join. */
    boolean admitsVeterans();

    /** The worker is off the roster, and none of its ranks can run any more. */
    void lost(Worker worker, Fate fate, String cause);
  }

  private final Context job;
  private final int epoch;
  private final Roster roster;
  private final Books books;
  private final Mandate mandate;
  private final Consequences consequences;
  private long lastCheck;
  private long judgeFrom;

  Membership(Context job, int epoch, Consequences consequences) {
    this.job = job;
    this.epoch = epoch;
    this.consequences = consequences;
    roster = job.roster();
    books = job.books();
    mandate = new Mandate(job.plan(), books, job.outside());
    lastCheck = job.now();
    judgeFrom = epoch == 1 ? lastCheck : lastCheck + Silence.REDIAL_MILLIS;
  }

  void hello(FromAgent.Hello hello) {
    Worker worker = roster.find(hello.worker());
    if (hello.epoch() > epoch) {
      return; // It belongs to this coordinator's successor.
    }
    if (worker == null || worker.standing == Standing.CONDEMNED) {
      job.outside().send(hello.worker(), new ToAgent.Dismissed());
    } else if (worker.hasAgent()) {
      worker.welcome(epoch, job.plan(), hello, renewal(worker, hello.sentAt()));
    } else if (hello.epoch() != 0 && !consequences.admitsVeterans()) {
      worker.standing = Standing.EXPECTED;
      lose(worker, Fate.WITHDRAWN, "it found the job's new launcher too late");
    } else {
      worker.standing = Standing.JOINED;
      worker.node = hello.node();
      worker.camePaused = hello.paused();

      worker.welcome(epoch, job.plan(), hello, renewal(worker, hello.sentAt()));
      job.chronicle().admit(worker);
      consequences.joined(worker, hello);
    }
  }

  void ping(Worker worker, FromAgent.Ping ping) {
    worker.answer(ping, renewal(worker, ping.sentAt()));
  }

  /** Paused ranks go on only once their agent has been told what became of them. */
  private ToAgent.Renewal renewal(Worker worker, long sentAt) {
    return worker.camePaused && consequences.admitsVeterans()
        ? mandate.refusal(sentAt)
        : mandate.renewal(sentAt);
  }

  /** The worker is being taken away. Its farewell or its lease will prove that it has gone. */
  void evicted(Worker worker) {
    if (!worker.evicted && worker.standing != Standing.LEAVING) {
      worker.evicted = true;
      worker.evictedAt = job.now();
    }
  }

  void farewell(Worker worker) {

    if (worker.standing == Standing.LEAVING && !worker.evicted) {
      roster.remove(worker);
      job.rollCall().excuse(worker);

    } else {
      lose(worker, Fate.TERMINATED, "it was told to stop");
    }
  }

  void gone(Worker worker, Fate fate, String cause) {
    if (worker.saidFarewell) {
      roster.remove(worker);
    } else if (fate != Fate.WITHDRAWN) {
      lose(worker, fate, cause);
    } else if (worker.standing == Standing.ORDERED && !consequences.admitsVeterans()) {
      lose(worker, fate, cause);
    } else if (worker.standing != Standing.CONDEMNED) {
      evicted(worker);
      worker.lossCause = Optional.of(cause);
    }
  }

  void checkLeases(@Nullable Takeover takeover) {
    long now = job.now();
    long lease = job.plan().limits().workerLease().toMillis();
    if (now - lastCheck > lease / 2) {
      judgeFrom =
          now + Silence.REDIAL_MILLIS; // This coordinator has stood still, and heard nobody.
    }
    lastCheck = now;
    List<Worker> workers = roster.all();
    if (takeover == null) {
      mandate.confirmByAgents(workers);
    }
    mandate.confirmByManager();
    for (Worker worker : workers) {
      if (worker.standing == Standing.CONDEMNED) {
        if (books.isCommitted(worker.verdictReport)) {
          lose(worker, Fate.WITHDRAWN, worker.lossCause.orElseThrow());
        }
      } else if (worker.standing == Standing.ORDERED) {
        if (worker.evicted && takeover == null) {
          lose(worker, Fate.WITHDRAWN, worker.lossCause.orElseThrow());
        }
      } else if (now >= judgeFrom
          && !worker.saidFarewell
          && (takeover == null || takeover.allowsVerdictOn(worker))
          && worker.silence.isDamning(now, lease, books)) {
        condemn(worker, "it was silent for " + Words.duration(job.plan().limits().workerLease()));
      }
    }
  }

  /** An idle worker beyond the starting size is not missed, so what follows it replaces nothing. */
  private void recordLoss(Worker worker, String cause) {
    int others = roster.count(worker.pool, other -> !other.equals(worker) && other.hasWorked);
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
    job.rollCall().excuse(worker);
    consequences.lost(worker, fate, cause);
  }
}
