package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.Tidings;
import java.util.List;
import java.util.Optional;

/**
 * A coordinator's last task, at the job's end or its suspension: to see the workers go and their
 * output written, and only then to report how it ended.
 */
final class Ending {
  /**
   * A stop that the ranks are to be warned of.
   *
   * @param outcome empty for a suspension
   */
  record Plan(Optional<Outcome> outcome) {
    String why() {
      return outcome.map(Outcome::message).orElse("the job is being suspended");
    }
  }

  private final Context job;
  private final Outputs outputs;
  private final Supply supply;
  private Optional<Plan> planned = Optional.empty();
  private boolean begun;
  private Optional<Outcome> outcome = Optional.empty();
  private List<Grant> lastWorkers = List.of();
  private boolean sealed;
  private boolean logStored;
  private long endedFact;

  /** The wait for the store starts afresh as long as it is there and workers are saving. */
  private long waitedSince;

  /** The workers whose output files the job's end waits for. */
  private List<Worker> owing = List.of();

  private long finalReport;

  Ending(Context job, Outputs outputs, Supply supply) {
    this.job = job;
    this.outputs = outputs;
    this.supply = supply;
  }

  /** An end overrules a suspension. */
  void plan(Optional<Outcome> end) {
    if (planned.flatMap(Plan::outcome).isEmpty()) {
      planned = Optional.of(new Plan(end));
    }
  }

  Optional<Plan> planned() {
    return planned;
  }

  /** The first outcome holds. One that comes while a suspension is still going on ends the job. */
  void begin(Optional<Outcome> end) {
    if (!begun) {
      waitedSince = job.now();
      boolean hasFiles = job.plan().workflow().namesOutputFiles();
      owing = job.roster().all().stream().filter(worker -> hasFiles && worker.hasWorked).toList();
    }
    begun = true;
    if (end.isPresent() && outcome.isEmpty() && finalReport == 0) {
      outcome = end;

      // The manager would delete unlisted workers before it knows which one a failure names.
      lastWorkers = job.roster().grants().stream().filter(Grant::joined).toList();
      endedFact = job.chronicle().add(new Fact.Ended(end.get()));
    }
    releaseAll();
  }

  /** Workers that are still to find this coordinator may have output, and get their lease to. */
  void releaseAll() {
    job.chronicle().spread();
    job.roster().all().stream()
        .filter(worker -> worker.standing != Worker.Standing.EXPECTED)
        .forEach(worker -> job.roster().release(worker, /* inHaste= */ false));
  }

  /** Whether a worker is to stay after its farewell. */
  boolean keepsWorkers() {
    return outcome.isPresent();
  }

  boolean hasBegun() {
    return begun;
  }

  /** Turns a success that is not reported yet into this failure. */
  void spoil(Outcome failure) {
    if (outcome.filter(Outcome::succeeded).isPresent()) {
      outcome = Optional.of(failure);
      endedFact = job.chronicle().replace(endedFact, new Fact.Ended(failure));
    }
  }

  static Outcome lossOfOutput(Worker worker) {
    String problem = worker.situation.map(Tidings.Situation::saveProblem).orElse("");
    return outputLost(
        problem.isEmpty()
            ? worker.name + " was lost before its output files were stored"
            : "the output files of " + worker.name + " could not be stored: " + problem);
  }

  private static Outcome outputLost(String message) {
    return new Outcome(Outcome.GENERAL_FAILURE, "OutputLost", message);
  }

  private void suffer(Outcome loss) {
    job.books().warn(loss.reason(), loss.message());
    spoil(loss);
  }

  /**
   * The principal alone has what hooks and the script have written, and a silent one may have all.
   */
  private boolean tookOutputAlong(Worker gone) {
    return switch (gone.saving()) {
      case ALL_SAVED -> false;
      case RESULTS_OWED -> true;
      case NOTHING_OWED ->
          gone.situation.isEmpty() || gone.number == job.journal().progress().principal();
    };
  }

  void logStored() {
    logStored = true;
  }

  /** The workers to report. */
  List<Grant> grants() {
    return keepsWorkers() ? lastWorkers : job.roster().grants();
  }

  void refused(String why) {
    // The commit of the final report may have been lost with an earlier connection.
    if (finalReport == 0) {
      job.outside().say("this coordinator stops: " + why);
    }
    job.outside().exit(begun ? exitCode() : Outcome.GENERAL_FAILURE);
  }

  void settle() {
    if (!sealed && supply.storeHoldings().isPresent()) {
      waitedSince = job.now();
    }
    if (finalReport == 0
        && job.roster().all().stream().allMatch(worker -> worker.saidFarewell)
        && outputs.areWritten()
        && sealLog()) {
      outcome.ifPresentOrElse(job.books()::close, job.books()::suspend);
      finalReport = job.books().demandReport();
    } else if (finalReport != 0 && job.books().isCommitted(finalReport)) {
      job.roster().all().forEach(job.roster()::remove);
      job.outside().exit(exitCode());
    }
  }

  /** Writes the log's last line. Returns whether the store has all of the log that it will get. */
  private boolean sealLog() {
    boolean kept =
        job.plan().workflow().needsLastingStore()
            && (supply.hasSeenStore() || job.books().attempt() > 0);
    if (!sealed) {
      sealed = true;
      owing.stream().filter(this::tookOutputAlong).map(Ending::lossOfOutput).forEach(this::suffer);
      if (outcome.isEmpty()) {
        job.outside().say("the job is suspended");
      } else if (!outcome.get().succeeded()) {
        job.outside().say("the job failed: " + outcome.get().message());
      }
      job.outside().sealLog();
    }
    if (kept && !logStored && job.now() - waitedSince >= StoreWire.PATIENCE.toMillis()) {
      suffer(
          outputLost(
              "the store has not taken the end of the log within "
                  + Words.duration(StoreWire.PATIENCE)));
      return true;
    }
    return !kept || logStored;
  }

  private int exitCode() {
    return outcome.map(Outcome::exitCode).orElse(0);
  }
}
