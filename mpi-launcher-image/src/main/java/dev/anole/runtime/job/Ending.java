package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.StoreWire;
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
  private long sealedAt = -1;
  private boolean logStored;
  private Optional<Outcome> spoiler = Optional.empty();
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
    begun = true;
    if (end.isPresent() && outcome.isEmpty() && finalReport == 0) {
      outcome = end;
      spoiler.ifPresent(this::spoil);
      // The manager would delete unlisted workers before it knows which one a failure names.
      lastWorkers = job.roster().grants().stream().filter(Grant::joined).toList();
      job.chronicle().add(new Fact.Ended(outcome.orElseThrow()));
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
    spoiler = spoiler.or(() -> Optional.of(failure));
    outcome = outcome.map(known -> known.succeeded() ? failure : known);
  }

  /** Some of the job's output files or log will not reach the store. */
  void outputLost(String message) {
    job.books().warn("OutputLost", message);
    spoil(new Outcome(Outcome.GENERAL_FAILURE, "OutputLost", message));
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
    if (sealedAt < 0) {
      sealedAt = job.now();
      if (outcome.isEmpty()) {
        job.outside().say("the job is suspended");
      } else if (!outcome.get().succeeded()) {
        job.outside().say("the job failed: " + outcome.get().message());
      }
      job.outside().sealLog();
    }
    if (kept && !logStored && job.now() - sealedAt >= StoreWire.PATIENCE.toMillis()) {
      outputLost(
          "the store has not taken the end of the log within "
              + Words.duration(StoreWire.PATIENCE));
      return true;
    }
    return !kept || logStored;
  }

  private int exitCode() {
    return outcome.map(Outcome::exitCode).orElse(0);
  }
}
