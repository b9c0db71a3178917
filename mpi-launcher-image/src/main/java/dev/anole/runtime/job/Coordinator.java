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
import java.time.Duration;
import java.util.Optional;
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
  private final Ending ending;
  private final BackOff backOff = new BackOff();

  /** Set until the predecessor's agents are accounted for. */
  private @Nullable Takeover takeover;

  /** Null while workers are being gathered, and once the job is ending. */
  private @Nullable Attempt attempt;

  private long earliestStart;

  public Coordinator(int epoch, FromManager.Assignment assignment, Surroundings outside) {
    job = Context.of(epoch, assignment, outside);
    roster = job.roster();
    books = job.books();
    membership = new Membership(job, epoch, new Arrivals());
    ending = new Ending(job);
    if (assignment.ledger().outcome().isPresent()) {
      end(assignment.ledger().outcome().get());
    } else if (epoch > 1 && books.firstWorker() < books.nextWorker()) {
      takeover = new Takeover(job);
    }
  }

  public void fromAgent(int number, FromAgent frame) {
    Worker worker = roster.find(number);
    if (frame instanceof FromAgent.Hello hello) {
      membership.hello(hello);
    } else if (worker == null || !worker.hasAgent()) {
      job.outside().send(number, new ToAgent.Dismissed());
    } else if (frame instanceof FromAgent.Ping ping) {
      membership.ping(worker, ping);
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
      case FromManager.Expire(Outcome cause) -> ending.plan(Optional.of(cause));
      case FromManager.Suspend() -> ending.plan(Optional.empty());
      case FromManager.WorkerGone(int number, Fate fate, String cause) -> {
        Worker worker = roster.find(number);
        if (worker != null) {
          membership.gone(worker, fate, cause);
        }
      }
      case FromManager.Preempted(int number) -> {
        Optional.ofNullable(roster.find(number)).ifPresent(worker -> worker.blameless = true);
        job.failures().pardon(number);
      }
      case FromManager.Refused(String why) -> ending.refused(why);
      case FromManager.Assignment _, FromManager.Located _, FromManager.Alive _ -> {}
    }
  }

  public void outputWritten(int number, long output) {
    ending.outputWritten();
    Worker worker = roster.find(number);
    if (worker != null) {
      worker.order(new Order.OutputWritten(output));
    }
  }

  /** Output has been lost, so not even a program that has already finished is a success. */
  public void outputFailed(Outcome failure) {
    end(failure);
    ending.spoil(failure);
  }

  /** Acts on what has been fed in, and on the time that has passed. */
  public void settle() {
    membership.checkLeases(takeover);
    if (takeover != null) {
      takeOver(takeover);
    }
    job.failures().settle().ifPresent(this::end);
    if (attempt != null) {
      run(attempt);
      job.failures().settle().ifPresent(this::end);
    }
    if (takeover == null) {
      ending.planned().ifPresent(this::stopAsPlanned);
    }
    if (ending.hasBegun()) {
      ending.settle();
    } else {
      if (attempt == null && takeover == null) {
        gather();
      }
      roster.refillSpares();
    }
    job.chronicle().spread();
    job.rollCall().send(); // After the facts, so that an answer shows that they have arrived.
    books.reportChanges(ending.grants());
  }

  private void handle(Worker worker, Event event) {
    switch (event) {
      case Event.Output output -> {
        ending.outputQueued();
        job.outside().print(worker.number, output);
        if (attempt != null) {
          attempt.printed(output);
        }
      }
      case Event.Present(int call) -> job.rollCall().answered(worker, call);
      case Event.RanksStopped(long version) -> worker.ranksStopped(version);
      case Event.Evicted() -> membership.evicted(worker);
      case Event.Farewell() -> {
        worker.saidFarewell = true;
        if (!ending.keepsWorkers()) {
          membership.farewell(worker);
        }
      }
      case Event.AboutRanks _, Event.Ask _, Event.Account _ -> {
        if (takeover != null) {
          takeover.hear(worker, event).ifPresent(this::end);
        } else if (attempt != null) {
          attempt.step().handle(worker, event);
        }
      }
    }
  }

  /** Starts an attempt once every pool is at its size and no earlier rank can be running. */
  private void gather() {
    roster.evicted().forEach(roster::release);
    boolean ready = job.now() >= earliestStart && !job.failures().hangsInTheBalance();
    for (Pool pool : job.plan().pools()) {
      roster.enlist(pool, pool.workers() - roster.working(pool).size());
      ready &= roster.working(pool).stream().filter(Worker::isReady).count() >= pool.workers();
    }
    if (ready && roster.all().stream().noneMatch(Worker::mayHoldOldRanks)) {
      roster.all().forEach(worker -> worker.standIn = false);
      attempt = Attempt.start(job);
      books.countAllReplaced();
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
      case Attempt.Verdict.Restart(String why) -> {
        attempt = null;
        if (ending.planned().isEmpty() && job.failures().settle().isEmpty()) {
          restart(why, backOff.after(current.age()));
        }
      }
      case null -> {
        if (!current.expectsToSpawn()) {
          roster.releaseIdle(current.step()::workerLeft);
        }
      }
    }
  }

  private void restart(String why, Duration pause) {
    earliestStart = job.now() + pause.toMillis();
    books.enter(Phase.RECOVERING);
    String when = pause.isZero() ? "" : " in " + Words.duration(pause);
    books.warn("Restarting", "restarting all ranks" + when + ": " + why);
    long version = job.chronicle().clear();
    for (Worker worker : roster.all()) {
      worker.ranksBeingStopped = worker.busySlots;
      worker.busySlots = 0;
      if (worker.hasAgent()) {
        worker.stopRanks(version);
      }
    }
  }

  private void takeOver(Takeover current) {
    if (job.plan().recovery() != Recovery.NONE && ending.planned().isEmpty()) {
      for (Pool pool : job.plan().pools()) {
        roster.enlistStandIns(pool, pool.workers() - roster.count(pool, _ -> true));
      }
    }
    if (!current.isComplete()) {
      return;
    }
    takeover = null;
    attempt = current.finish().orElse(null);
    String why = "the job's launcher was lost, and no running attempt was left to take over";
    if (attempt != null) {
      books.announce("TookOver", "took over the running ranks from the job's previous launcher");
    } else if (books.attempt() > 0 && ending.planned().isEmpty()) {
      if (job.plan().recovery() == Recovery.NONE && books.owesReplacement()) {
        end(new Outcome(Outcome.GENERAL_FAILURE, "LauncherLost", why));
      } else {
        restart(why, Duration.ZERO);
      }
    }
  }

  private void stopAsPlanned(Ending.Plan plan) {
    if (attempt == null || attempt.prepareToEnd(plan.why())) {
      attempt = null;
      ending.begin(plan.outcome());
    }
  }

  private void end(Outcome outcome) {
    attempt = null;
    takeover = null;
    ending.begin(Optional.of(outcome));
  }

  private final class Arrivals implements Membership.Consequences {
    @Override
    public void joined(Worker worker, FromAgent.Hello hello) {
      if (takeover != null) {
        takeover.joined(worker, hello);
      } else if (ending.hasBegun()) {
        ending.releaseAll();
      }
    }

    @Override
    public boolean admitsVeterans() {
      return takeover != null || ending.keepsWorkers();
    }

    @Override
    public void lost(Worker worker, Fate fate, String cause) {
      boolean neverJoined = worker.standing == Worker.Standing.ORDERED;
      String description =
          worker.name
              + (neverJoined ? " could not start: " : " was lost: ")
              + cause
              + worker.place();
      Outcome outOfMemory = Outcome.outOfMemory(description);
      if (fate == Fate.OUT_OF_MEMORY
          && !worker.spare
          && !job.plan().limits().retries(outOfMemory.exitCode())) {
        end(outOfMemory);
      } else if (neverJoined && fate == Fate.EXITED && books.attempt() == 0 && takeover == null) {
        end(new Outcome(Outcome.GENERAL_FAILURE, "WorkerStartFailed", description));
      } else {
        books.warn("WorkerLost", description);
      }
      if (!worker.saidFarewell && worker.hasWorked) {
        job.outside().say("the last output of " + worker.name + " may be missing");
      }
      books.countLostRanks(worker.ranksBeingStopped);
      if (attempt != null) {
        attempt.workerLost(worker, description);
      }
      // Otherwise a worker that can never start would be ordered again and again.
      if (neverJoined && !worker.spare && !ending.hasBegun()) {
        job.failures().countFailedStart(worker, description);
      }
    }
  }
}
