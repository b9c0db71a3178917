package dev.anole.runtime.job;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.ToAgent;
import org.jspecify.annotations.Nullable;

/**
 * Runs one job: gathers workers, runs attempts on them, and winds the job up.
 *
 * <p>This package is the coordinator's decisions, with no threads, sockets or clock of its own. The
 * caller feeds in what has happened, from one thread, and calls {@link #settle} after each batch
 * and several times per lease.
 */
public final class Coordinator {

  private final Context job;
  private final Roster roster;
  private final Books books;
  private final Membership membership;

  /** Null while workers are being gathered, and once the job is ending. */
  private @Nullable Attempt attempt;

  /** Set when the job begins to end. It is reported once all the output is in the log. */
  private @Nullable Outcome outcome;

  private long outputsInFlight;
  private long finalReport;
  private long earliestStart;

  public Coordinator(int epoch, FromManager.Assignment assignment, Surroundings outside) {
    job = Context.of(assignment, outside);
    roster = job.roster();
    books = job.books();
    membership = new Membership(job, epoch, new Arrivals());
    if (assignment.ledger().outcome().isPresent()) {
      end(assignment.ledger().outcome().get());
    } else if (books.attempt() > 0) {
      takeOver();
    }
  }

  public void fromAgent(int number, FromAgent frame) {
    Worker worker = roster.find(number);
    if (frame instanceof FromAgent.Hello hello) {
      membership.hello(hello);
    } else if (worker == null || !worker.hasAgent()) {
      job.outside().send(number, new ToAgent.Dismissed());
    } else if (frame instanceof FromAgent.Ping ping) {
      worker.answer(ping);
    } else if (frame instanceof FromAgent.Tell tell) {
      handle(worker, worker.accept(tell));
    }
  }

  /** Whether it would help to know if this worker's agent is dead. */
  public boolean holds(int worker) {
    return roster.find(worker) != null;
  }

  /** The worker's kernel has closed its connection and now refuses new ones. */
  public void agentDied(int worker) {
    fromManager(new FromManager.WorkerGone(worker, Fate.EXITED, "its agent died"));
  }

  public void fromManager(FromManager message) {
    switch (message) {
      case FromManager.Committed(long sequence) -> books.commit(sequence);
      case FromManager.Cancel(Outcome cause) -> end(cause);
      case FromManager.WorkerGone(int number, Fate fate, String cause) -> {
        Worker worker = roster.find(number);
        if (worker != null) {
          membership.gone(worker, fate, cause);
        }
      }
      case FromManager.Refused(String why) -> {
        // The commit of the outcome may have been lost with an earlier connection.
        if (finalReport == 0) {
          job.outside().say("this coordinator stops: " + why);
        }
        job.outside().exit(outcome == null ? Outcome.GENERAL_FAILURE : outcome.exitCode());
      }
      case FromManager.Assignment _,
          FromManager.Located _,
          FromManager.Alive _,
          FromManager.Expire _,
          FromManager.Suspend _,
          FromManager.Preempted _ -> {}
    }
  }

  public void outputWritten(int number, long output) {
    outputsInFlight--;
    Worker worker = roster.find(number);
    if (worker != null) {
      worker.order(new Order.OutputWritten(output));
    }
  }

  /** Output has been lost, so not even a program that has already finished is a success. */
  public void outputFailed(Outcome failure) {
    end(failure);
    if (outcome != null && outcome.succeeded()) {
      outcome = failure;
    }
  }

  /** Acts on what has been fed in, and on the time that has passed. */
  public void settle() {
    membership.checkLeases();
    if (attempt != null) {
      run(attempt);
    }
    if (outcome != null) {
      windUp(outcome);
    } else {
      if (attempt == null) {
        gather();
      }
      roster.refillSpares();
    }
    books.reportChanges(roster.grants());
  }

  private void handle(Worker worker, Event event) {
    switch (event) {
      case Event.Output output -> {
        outputsInFlight++;
        job.outside().print(worker.number, output);
      }
      case Event.Present(int call) -> job.rollCall().answered(worker, call);
      case Event.RanksStopped() -> worker.stoppingRanks = false;
      case Event.Farewell() -> membership.farewell(worker);
      default -> {
        if (attempt != null) {
          attempt.step().handle(worker, event);
        }
      }
    }
  }

  /** Starts an attempt once every pool is at its size and no earlier rank can be running. */
  private void gather() {
    boolean ready = job.now() >= earliestStart;
    for (Pool pool : job.plan().pools()) {
      roster.enlist(pool, pool.workers() - roster.working(pool).size());
      ready &= roster.working(pool).stream().filter(Worker::isReady).count() >= pool.workers();
    }
    if (ready && roster.all().stream().noneMatch(Worker::mayHoldOldRanks)) {
      attempt = new Attempt(job);

      String ranks = Words.count(job.plan().ranks(), "rank");
      if (books.attempt() == 1) {
        books.note("Started", "started " + ranks);
      } else {
        books.announce(
            "Restarted", "started " + ranks + " again (restart " + (books.attempt() - 1) + ")");
      }
    }
  }

  private void run(Attempt current) {
    switch (current.settle().orElse(null)) {
      case Attempt.Verdict.End(Outcome verdict) -> end(verdict);
      case Attempt.Verdict.Restart(String why) -> restart(why);
      case null -> {
        if (!current.step().isWaitingForWorkers()) {
          roster.releaseIdle();
        }
      }
    }
  }

  private void restart(String why) {
    attempt = null;
    books.enter(Phase.RECOVERING);
    books.warn("Restarting", "restarting all ranks: " + why);
    for (Worker worker : roster.all()) {
      worker.busySlots = 0;
      if (worker.hasAgent()) {
        worker.stopRanks();
      }
    }
  }

  /** The running attempt's state went with the previous coordinator. */
  private void takeOver() {
    String why = "the job's previous coordinator was lost";
    // A worker that was taken away meanwhile may go on running its ranks until its lease ends.
    if (roster.all().size() < books.nextWorker()) {
      earliestStart = job.now() + job.plan().limits().workerLease().toMillis();
    }
    books.countUnseenLosses(
        job.plan().pools().stream()
            .mapToInt(pool -> pool.workers() - roster.working(pool).size())
            .sum());
    if (job.plan().recovery() == Recovery.NONE) {
      end(new Outcome(Outcome.GENERAL_FAILURE, "LauncherLost", why));
    } else {
      FailureLimit.count(job, why).ifPresentOrElse(this::end, () -> restart(why));
    }
  }

  private void end(Outcome end) {
    if (outcome == null) {
      outcome = end;
      attempt = null;
      roster.all().forEach(roster::release);
    }
  }

  private void windUp(Outcome end) {
    if (finalReport == 0 && roster.all().isEmpty() && outputsInFlight == 0) {
      if (!end.succeeded()) {
        job.outside().say("the job failed: " + end.message());
      }
      books.close(end);
      finalReport = books.nextReport();
    } else if (finalReport != 0 && books.isCommitted(finalReport)) {
      job.outside().exit(end.exitCode());
    }
  }

  private final class Arrivals implements Membership.Consequences {
    @Override
    public void joined(Worker worker, FromAgent.Hello hello) {
      if (hello.attempt() > books.attempt()) {
        // The previous coordinator was lost before it could have that attempt stored.
        boolean isNews = books.attempt() == 0;
        books.catchUpWith(hello.attempt());
        if (isNews) {
          takeOver();
        }
      }
      if (hello.epoch() != 0 && !worker.stoppingRanks && outcome == null) {
        worker.stopRanks();
      }
      if (attempt != null) {
        attempt.step().introduceTo(worker);
      }
    }

    @Override
    public void lost(Worker worker, Fate fate, String cause) {
      boolean neverJoined = worker.standing == Worker.Standing.ORDERED;
      String description =
          worker.name + (neverJoined ? " could not start: " : " was lost: ") + cause;
      if (fate == Fate.OUT_OF_MEMORY && !worker.spare) {
        end(Outcome.outOfMemory(description));
      } else if (neverJoined && fate == Fate.EXITED && books.attempt() == 0) {
        end(new Outcome(Outcome.GENERAL_FAILURE, "WorkerStartFailed", description));
      } else {
        books.warn("WorkerLost", description);
      }
      if (!worker.saidFarewell && worker.hasWorked) {
        job.outside().say("the last output of " + worker.name + " may be missing");
      }
      if (attempt != null) {
        attempt.workerLost(worker, description);
      }
      // Otherwise a worker that can never start would be ordered again and again.
      if (neverJoined && !worker.spare && outcome == null) {
        FailureLimit.count(job, description).ifPresent(Coordinator.this::end);
      }
    }
  }
}
