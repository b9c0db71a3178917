package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.message.Progress.Stage;
import dev.anole.runtime.message.Stock;
import dev.anole.runtime.message.Tidings;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Leads a job through its stages: the pre hook, the program or script, and the post hook. It acts
 * only on the {@link Journal} and on what the workers say of themselves, so a new coordinator goes
 * on where the last one stopped.
 */
final class Course {
  private final Context job;
  private final Workflow workflow;
  private final Journal journal;
  private final Attempts attempts;
  private final Supply supply;
  private final Errands errands;
  private final Script script;
  private final Feed feed;
  private final Consumer<Outcome> end;
  private Optional<Outcome> redo = Optional.empty();

  Course(Context job, Attempts attempts, Supply supply, Feed feed, Consumer<Outcome> end) {
    this.job = job;
    this.attempts = attempts;
    this.supply = supply;
    this.feed = feed;
    this.end = end;
    workflow = job.plan().workflow();
    journal = job.journal();
    errands = new Errands(job);
    script = new Script(job, attempts, errands, feed, this::conclude);
  }

  /** Goes on from a predecessor, whose running attempt has been adopted if it had one. */
  void resume() {
    Progress progress = journal.progress();
    if (progress.version() > 0) {
      journal.advance(progress); // Some agents may have missed it.
    }
    boolean scriptRuns = progress.stage() == Stage.RUNNING && progress.errand().isPresent();
    if (progress.stage() == Stage.CLOSING) {
      attempts.stop();
    } else if (scriptRuns && !script.hasBegunStep()) {
      attempts.carryOn();
    } else if (job.books().attempt() > 0
        && (attempts.current().isEmpty() || (workflow.script().isPresent() && !scriptRuns))) {
      startAgain(
          "the job's launcher was lost, and no running attempt was left to take over", scriptRuns);
    }
  }

  private void startAgain(String why, boolean scriptRuns) {
    if (job.plan().recovery() == Recovery.NONE && job.books().owesReplacement()) {
      end.accept(new Outcome(Outcome.GENERAL_FAILURE, "LauncherLost", why));
    } else if (workflow.script().isPresent()
        && !scriptRuns
        && journal.progress().stage() == Stage.RUNNING) {
      script.rerun(why);
    } else {
      restart(why, false);
    }
  }

  /** Comes before the running attempt is judged. */
  void review() {
    if (workflow.usesFiles()) {
      redo.filter(_ -> journal.progress().stage() == Stage.RUNNING).ifPresent(this::redoWork);
      redo = Optional.empty();
      if (journal.progress().stage() == Stage.RUNNING && workflow.script().isPresent()) {
        script.review();
      }
      supply.settle().ifPresent(end);
    }
  }

  void attemptEnded(Outcome outcome) {
    if (workflow.script().isPresent()) {
      script.stepEnded(outcome);
    } else {
      conclude(outcome);
    }
  }

  void restart(String why, boolean backsOff) {
    script
        .obstacleToRepeat()
        .ifPresentOrElse(
            obstacle -> script.rerun(why + ", and " + obstacle),
            () -> attempts.restart("all ranks", why, backsOff));
  }

  /** The program is over. The job is too, unless it has a post hook to run. */
  void conclude(Outcome outcome) {
    Progress progress = journal.progress();
    if (workflow.post().isEmpty()
        || progress.stage() == Stage.PREPARING
        || job.books().attempt() == 0) {
      end.accept(outcome);
    } else if (progress.stage() == Stage.RUNNING) {
      journal.advance(
          progress.entering(
              Stage.CLOSING, progress.base(), progress.stock(), Optional.of(outcome)));
      attempts.stop();
    }
  }

  /** Comes before the running attempt hears of it. */
  void lost(Worker worker, String description) {
    boolean hadRanks = worker.busySlots > 0 || worker.ranksBeingStopped > 0;
    boolean owed = worker.saving() == Tidings.Saving.RESULTS_OWED;
    Progress progress = journal.progress();
    if (!hadRanks && (journal.runsErrand(worker) || owed)) {
      job.failures().countLoss(worker, description);
    }
    if (!workflow.namesOutputFiles()
        || !worker.hasWorked
        || worker.saving() == Tidings.Saving.ALL_SAVED) {
      return;
    }
    job.outside().say("files that " + worker.name + " had not sent to the store are lost with it");
    if (owed && progress.stage() == Stage.CLOSING) {
      if (progress.outcome().orElseThrow().succeeded()) {
        journal.advance(progress.withOutcome(Ending.lossOfOutput(worker)));
      }
    } else if (owed
        && !journal.runsErrand(worker)
        && (progress.errand().isPresent() || attempts.current().isPresent())) {
      redo = Optional.of(Ending.lossOfOutput(worker));
    }
  }

  /** No recovery reruns ranks that had finished, yet their results are gone. */
  private void redoWork(Outcome loss) {
    if (job.plan().recovery() == Recovery.NONE) {
      conclude(loss);
    } else if (workflow.script().isPresent()) {
      script.rerun(loss.message());
    } else {
      attempts.restart("all ranks", loss.message(), true);
    }
  }

  /** Starts whatever is due. */
  void proceed() {
    switch (journal.progress().stage()) {
      case PREPARING -> prepare();
      case RUNNING -> run();
      case CLOSING -> close();
    }
    errands.settle(attempts.current().isEmpty());
    feed.settle();
  }

  /** For people. */
  String activity() {
    Optional<Errand.Kind> errand = journal.progress().errand().map(Errand::kind);
    if (attempts.current().isPresent()) {
      return errand.isPresent()
          ? "running step " + attempts.current().get().step().number() + " of the script"
          : "running the program";
    } else if (errand.isPresent()) {
      return "running the " + errand.get().words();
    } else if (awaitsStore()) {
      return "waiting for the store";
    }
    return supply.awaitsUpload() ? "waiting for the sandbox" : "waiting for workers";
  }

  private void prepare() {
    Progress progress = journal.progress();
    attempts.gather();
    Optional<String> prepared =
        supply
            .storeHoldings()
            .flatMap(store -> store.bundles().stream().filter(Stock::isPrepared).findFirst());
    if (prepared.isPresent()) {
      // A hook that is still running is a second one, begun before the store had the first's work.
      boolean dirty =
          progress
              .errand()
              .filter(pre -> !Stock.preparedBy(pre.id()).equals(prepared.get()))
              .isPresent();
      Stock stock = new Stock(prepared.get(), progress.stock().round() + (dirty ? 1 : 0));
      if (progress.errand().isPresent()) {
        job.books().record("PreHookEnded", "the pre hook has finished", 0, List.of());
      }
      journal.advance(progress.entering(Stage.RUNNING, prepared.get(), stock, Optional.empty()));
      review();
      run();
    } else if (progress.errand().isEmpty()) {
      if (supply.storeHoldings().isPresent()) {
        errands.chooseWorker().ifPresent(worker -> errands.start(Errand.Kind.PRE, worker));
      }
    } else if (errands.isLost()) {
      job.books()
          .warn(
              "PreHookLost",
              "the pre hook's worker was lost before its work was stored, so it runs again");
      journal.advance(progress.withPrincipal(-1, Optional.empty()));
    } else {
      errands.outcome().filter(outcome -> !outcome.succeeded()).ifPresent(end);
    }
  }

  private void run() {
    Progress progress = journal.progress();
    if (attempts.current().isPresent()) {
      return;
    } else if (progress.errand().isPresent()) {
      script.proceed();
    } else if (Stock.isPrepared(progress.base()) && supply.hasLost(progress.base())) {
      job.books()
          .warn(
              "PreHookLost",
              "the store and all workers have been lost, so the pre hook runs again");
      journal.advance(
          progress.entering(
              Stage.PREPARING,
              Stock.INPUT,
              new Stock(Stock.INPUT, progress.stock().round() + 1),
              Optional.empty()));
    } else if (attempts.gather() && !awaitsStore()) {
      feed.lossOnRestart().ifPresentOrElse(this::conclude, this::start);
    }
  }

  private void start() {
    if (workflow.script().isPresent()) {
      script.start();
    } else {
      Placement.Layout layout = Placement.ofPools(job.plan(), job.roster());
      attempts.start(1, layout);
      feed.readBy(layout.workers().getFirst(), job.books().attempt());
    }
  }

  /** A job that could not keep its results does not begin; one that has begun goes on. */
  private boolean awaitsStore() {
    return workflow.needsStore() && job.books().attempt() == 0 && supply.storeHoldings().isEmpty();
  }

  private void close() {
    Progress progress = journal.progress();
    Outcome program = progress.outcome().orElseThrow();
    job.roster().evicted().forEach(worker -> job.roster().release(worker, /* inHaste= */ false));
    if (errands.isLost()) {
      finish(program, postHookFailure("the post hook's worker was lost"));
    } else if (progress.errand().isPresent()) {
      errands.outcome().ifPresent(hook -> finish(program, hook));
    } else if (job.roster().all().stream()
        .noneMatch(worker -> worker.hasWorked && worker.isStaying())) {
      finish(program, postHookFailure("no worker was left to run the post hook"));
    } else if (attempts.areStopped()) {
      errands.chooseWorker().ifPresent(worker -> errands.start(Errand.Kind.POST, worker));
    }
  }

  /** The first failure is the job's. */
  private void finish(Outcome program, Outcome hook) {
    if (!hook.succeeded() && !program.succeeded()) {
      job.books().warn(hook.reason(), hook.message());
    }
    end.accept(program.succeeded() && !hook.succeeded() ? hook : program);
  }

  private static Outcome postHookFailure(String message) {
    return new Outcome(Outcome.GENERAL_FAILURE, Errand.Kind.POST.reason("Failed"), message);
  }
}
