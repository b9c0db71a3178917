package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import dev.anole.runtime.message.Fact;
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
  private Optional<Plan> planned = Optional.empty();
  private boolean begun;
  private Optional<Outcome> outcome = Optional.empty();
  private List<Grant> lastWorkers = List.of();
  private long outputsInFlight;
  private long finalReport;

  Ending(Context job) {
    this.job = job;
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
      // The manager would delete unlisted workers before it knows which one a failure names.
      lastWorkers = job.roster().grants().stream().filter(Grant::joined).toList();
      job.chronicle().add(new Fact.Ended(end.get()));
    }
    releaseAll();
  }

  /** Workers that are still to find this coordinator may have output, and get their lease to. */
  void releaseAll() {
    job.chronicle().spread();
    job.roster().all().stream()
        .filter(worker -> worker.standing != Worker.Standing.EXPECTED)
        .forEach(job.roster()::release);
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
    outcome = outcome.map(known -> known.succeeded() ? failure : known);
  }

  void outputQueued() {
    outputsInFlight++;
  }

  void outputWritten() {
    outputsInFlight--;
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
        && outputsInFlight == 0) {
      outcome.ifPresentOrElse(this::close, job.books()::suspend);
      finalReport = job.books().demandReport();
    } else if (finalReport != 0 && job.books().isCommitted(finalReport)) {
      job.roster().all().forEach(job.roster()::remove);
      job.outside().exit(exitCode());
    }
  }

  private void close(Outcome end) {
    if (!end.succeeded()) {
      job.outside().say("the job failed: " + end.message());
    }
    job.books().close(end);
  }

  private int exitCode() {
    return outcome.map(Outcome::exitCode).orElse(0);
  }
}
