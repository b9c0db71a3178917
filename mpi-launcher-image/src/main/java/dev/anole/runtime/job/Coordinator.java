package dev.anole.runtime.job;

import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.message.ToAgent;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
  private final Attempts attempts;
  private final Supply supply;
  private final Feed feed;
  private final Outputs outputs;
  private final Course course;
  private final Visits visits;

  /** Set until the predecessor's agents are accounted for. */
  private @Nullable Takeover takeover;

  public Coordinator(int epoch, FromManager.Assignment assignment, Surroundings outside) {
    job = Context.of(epoch, assignment, outside);
    roster = job.roster();
    books = job.books();
    membership = new Membership(job, epoch, new Arrivals());
    attempts = new Attempts(job);
    supply = new Supply(job);
    feed = new Feed(job);
    outputs = new Outputs(job, attempts);
    ending = new Ending(job, outputs, supply);
    course = new Course(job, attempts, supply, feed, this::end);
    visits = new Visits(job, attempts, course, membership, feed);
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

  /** Empty when the store's connection has ended. */
  public void fromStore(Optional<StoreWire.FromStore.Status> status) {
    supply.storeChanged(status);
  }

  /** The answer may come at once, later, or never. */
  public void fromVisitor(ToDoor request, Consumer<FromDoor> visitor) {
    visits.serve(request, visitor);
  }

  public void outputWritten(int worker, Order.OutputWritten written) {
    outputs.logged(worker, written);
  }

  public void logStored() {
    ending.logStored();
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
    job.inquiries().settle();
    job.failures().settle().ifPresent(this::conclude);
    if (isOnCourse()) {
      course.review();
      if (!outputs.areWritten()) {
        attempts.current().ifPresent(Attempt::heldBack);
      }
      attempts.settle().ifPresent(this::follow);
      job.failures().settle().ifPresent(this::conclude);
    }
    if (takeover == null) {
      ending.planned().ifPresent(this::stopAsPlanned);
      outputs.settle();
    }
    if (isOnCourse()) {
      course.proceed();
    }
    if (ending.hasBegun()) {
      ending.settle();
    } else {
      roster.refillSpares();
    }
    job.chronicle().spread();
    job.rollCall().send(); // After the facts, so that an answer shows that they have arrived.
    books.reportChanges(ending.grants());
  }

  private void handle(Worker worker, Event event) {
    switch (event) {
      case Event.Output output -> {
        if (takeover != null && job.plan().workflow().script().isPresent()) {
          outputs.hold(worker, output);
        } else {
          outputs.print(worker.number, output);
        }
        attempts.current().ifPresent(attempt -> attempt.printed(output));
      }
      case Tidings.Situation situation -> worker.situation = Optional.of(situation);
      case Tidings.Recalled(Progress progress) -> job.journal().recall(progress);
      case Tidings.Printed printed -> outputs.forwarded(printed);
      case Tidings.InputTaken(long id) -> feed.taken(id);
      case Tidings.Answered answer -> job.inquiries().answered(worker, answer);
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
        } else {
          attempts.current().ifPresent(attempt -> attempt.step().handle(worker, event));
        }
      }
    }
  }

  private boolean isOnCourse() {
    return takeover == null && !ending.hasBegun();
  }

  private void follow(Attempt.Verdict verdict) {
    switch (verdict) {
      case Attempt.Verdict.End(Outcome outcome) -> course.attemptEnded(outcome);
      case Attempt.Verdict.Restart(String why) -> {
        if (ending.planned().isEmpty() && job.failures().settle().isEmpty()) {
          course.restart(why, /* backsOff= */ true);
        }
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
    current.finish().ifPresent(attempts::adopt);
    Progress progress = job.journal().progress();
    if (attempts.current().isPresent() || progress.errand().isPresent()) {
      books.announce("TookOver", "took over the running ranks from the job's previous launcher");
    }
    progress
        .errand()
        .ifPresentOrElse(
            errand ->
                feed.resume(
                    job.journal().principal().filter(_ -> errand.kind() == Errand.Kind.SCRIPT),
                    errand.id()),
            () ->
                feed.resume(
                    attempts.current().map(attempt -> attempt.step().firstWorker()),
                    books.attempt()));
    if (ending.planned().isEmpty() || attempts.current().isPresent() || isClosing()) {
      course.resume();
    }
  }

  private boolean isClosing() {
    return job.journal().progress().stage() == Progress.Stage.CLOSING;
  }

  private void stopAsPlanned(Ending.Plan plan) {
    if (plan.outcome().isEmpty() && isClosing()) {
      return; // To resume would rerun a program that has finished.
    }
    if (attempts.current().map(attempt -> attempt.prepareToEnd(plan.why())).orElse(true)) {
      attempts.forget();
      ending.begin(plan.outcome());
    }
  }

  /** As {@link #end}, but a post hook still runs. */
  private void conclude(Outcome outcome) {
    if (isOnCourse()) {
      course.conclude(outcome);
    } else {
      end(outcome);
    }
  }

  private void end(Outcome outcome) {
    attempts.forget();
    takeover = null;
    ending.begin(Optional.of(outcome));
  }

  private final class Arrivals implements Membership.Consequences {
    @Override
    public void joined(Worker worker, FromAgent.Hello hello) {
      supply.introduceStore(worker);
      if (takeover == null) {
        job.journal().inform(worker);
      }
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
        conclude(outOfMemory);
      } else if (neverJoined && fate == Fate.EXITED && books.attempt() == 0 && takeover == null) {
        end(new Outcome(Outcome.GENERAL_FAILURE, "WorkerStartFailed", description));
      } else {
        books.warn("WorkerLost", description, List.of(worker.seat("")));
      }
      if (!worker.saidFarewell && worker.hasWorked) {
        job.outside().say("the last output of " + worker.name + " may be missing");
      }
      books.countLostRanks(worker.ranksBeingStopped);
      if (!ending.hasBegun()) {
        course.lost(worker, description);
      }
      attempts.current().ifPresent(attempt -> attempt.workerLost(worker, description));
      // Otherwise a worker that can never start would be ordered again and again.
      if (neverJoined && !worker.spare && !ending.hasBegun()) {
        job.failures().countFailedStart(worker, description);
      }
    }
  }
}
