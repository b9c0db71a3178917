package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.message.Stock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs a job's script, and an attempt for each of its calls of {@code mpirun}. */
final class Script {
  private static final String PIPED =
      "a part of the step's output has gone where it cannot be taken back";

  private final Context job;
  private final Journal journal;
  private final Attempts attempts;
  private final Errands errands;
  private final Feed feed;
  private final Consumer<Outcome> conclude;

  /** The latest step whose end this coordinator has told the script. */
  private int answered;

  Script(Context job, Attempts attempts, Errands errands, Feed feed, Consumer<Outcome> conclude) {
    this.job = job;
    this.attempts = attempts;
    this.errands = errands;
    this.feed = feed;
    this.conclude = conclude;
    journal = job.journal();
  }

  /** Every worker must be ready. */
  void start() {
    Worker worker = errands.chooseWorker().orElseThrow();
    attempts.begin();
    answered = 0;
    job.books().countAllReplaced();
    job.books().enter(Phase.RUNNING);
    feed.readBy(worker, errands.start(Errand.Kind.SCRIPT, worker));
  }

  /** Whether it waits for a step that has not ended. */
  private boolean awaitsStep() {
    return call().filter(call -> call.number() > journal.progress().finishedSteps()).isPresent();
  }

  /** Why the running step cannot simply start again, if it cannot. */
  Optional<String> obstacleToRepeat() {
    Errand.Source input = call().map(Errand.Call::input).orElse(Errand.Source.FILE);
    if (input == Errand.Source.PIPE
        || (input == Errand.Source.JOB && job.books().stdin().begun())) {
      return Optional.of("the step's standard input cannot be read again");
    }
    return call().filter(call -> call.pipedIn() > 0).map(_ -> PIPED);
  }

  /** Whether the step that it waits for may have been started. */
  boolean hasBegunStep() {
    return awaitsStep() && journal.progress().stock().equals(stockOf(call().orElseThrow()));
  }

  private Stock stockOf(Errand.Call call) {
    Progress progress = journal.progress();
    return new Stock(
        Stock.forStep(progress.errand().orElseThrow().id(), call.number()),
        progress.stock().round());
  }

  /** Notices what has become of the script and of its call. */
  void review() {
    Progress progress = journal.progress();
    if (progress.errand().isEmpty()) {
      return;
    } else if (errands.isLost()) {
      String why = job.plan().workerName(progress.principal()) + ", which ran the script, was lost";
      if (job.plan().recovery() == Recovery.NONE) {
        conclude.accept(new Outcome(Outcome.GENERAL_FAILURE, "WorkerLost", why));
      } else {
        rerun(why);
      }
      return;
    }
    Optional<Integer> running = attempts.current().map(attempt -> attempt.step().number());
    if (running.isPresent() && !running.equals(call().map(Errand.Call::number))) {
      job.books().record("StepEnded", "the script has stopped step " + running.get(), 0, List.of());
      attempts.stop();
    }
    // The news of this can come after the step has been restarted.
    if (call()
        .filter(call -> call.pipedIn() > 0 && call.pipedIn() < job.books().attempt())
        .isPresent()) {
      rerun(PIPED);
      return;
    }
    if (awaitsStep() && !hasBegunStep()) {
      journal.advance(progress.withStep(stockOf(call().orElseThrow()), progress.verdict()));
    }
    errands.outcome().ifPresent(conclude);
  }

  /** The script starts again, in folders that are as they were before its first run. */
  void rerun(String why) {
    Progress progress = journal.progress();
    Stock fresh = new Stock(progress.base(), progress.stock().round() + 1);
    journal.advance(
        progress.entering(Progress.Stage.RUNNING, progress.base(), fresh, Optional.empty()));
    attempts.restart("the script", why, true);
  }

  /** No attempt is running. */
  void proceed() {
    Optional<Progress.Verdict> unanswered =
        journal.progress().verdict().filter(verdict -> verdict.step() > answered);
    boolean ready = attempts.gather();
    if (unanswered.isPresent() && attempts.areStopped()) {
      answer(unanswered.get());
    } else if (ready && awaitsStep()) {
      startStep(call().orElseThrow());
    }
  }

  void stepEnded(Outcome outcome) {
    if (outcome.reason().equals("WorkerLost")) {
      conclude.accept(outcome); // The job asks for no recovery, so its script must not go on.
      return;
    }
    Progress progress = journal.progress();
    int step = call().orElseThrow().number();
    journal.advance(
        progress.withStep(progress.stock(), Optional.of(new Progress.Verdict(step, outcome))));
    job.books()
        .record("StepEnded", "step " + step + " has ended: " + outcome.message(), 0, List.of());
    job.books().enter(Phase.RUNNING);
    attempts.stop();
  }

  private void startStep(Errand.Call call) {
    Placement.Layout layout;
    try {
      layout =
          Placement.ofStep(
              call.step(), job.plan(), job.roster(), journal.principal().orElseThrow());
    } catch (IllegalArgumentException noRoom) {
      stepEnded(
          new Outcome(Outcome.GENERAL_FAILURE, "StartFailed", String.valueOf(noRoom.getMessage())));
      return;
    }
    attempts.start(call.number(), layout);
  }

  private void answer(Progress.Verdict verdict) {
    answered = verdict.step();
    Outcome outcome = verdict.outcome();
    long errand = journal.progress().errand().orElseThrow().id();
    journal
        .principal()
        .ifPresent(
            worker ->
                worker.order(
                    new Chore.StepEnded(
                        errand,
                        answered,
                        outcome.exitCode(),
                        outcome.succeeded() ? "" : outcome.message(),
                        errands.peers())));
  }

  private Optional<Errand.Call> call() {
    return journal.errandState().flatMap(Errand.State::call);
  }
}
