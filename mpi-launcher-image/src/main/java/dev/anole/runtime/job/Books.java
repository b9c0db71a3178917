package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.Limits;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the job's {@link Ledger} and notices, and reports them until they are committed. */
final class Books {

  private static final int LONGEST_MESSAGE = 1000;

  private static final long PROMPT_MILLIS = 500;

  private record Unsaved(long firstReport, ToManager.Notice notice) {}

  private final Surroundings outside;
  private final Deque<Ledger.Loss> losses;
  private final Deque<Unsaved> notices = new ArrayDeque<>();
  private Phase phase;
  private int attempt;
  private int firstWorker;
  private int nextWorker;
  private int replacements;
  private int lostWorkers;
  private int lostRanks;
  private int failures;
  private long healthySince;
  private Optional<String> firstFailure;
  private Optional<Outcome> outcome;
  private Timeline timeline;
  private Ledger.Stdin stdin;
  private long noticeCount;
  private ToManager.@Nullable Report lastReport;
  private long committed;
  private long awaitedSince;
  private long slowCommitAt = Long.MIN_VALUE;
  private boolean reportDemanded;

  Books(Ledger opening, Surroundings outside) {
    this.outside = outside;
    losses = new ArrayDeque<>(opening.losses());
    phase = opening.phase() == Phase.SUSPENDED ? Phase.STARTING : opening.phase();
    firstWorker = opening.firstWorker();
    attempt = opening.attempt();
    nextWorker = opening.nextWorker();
    replacements = opening.replacements();
    lostWorkers = opening.lostWorkers();
    lostRanks = opening.lostRanks();
    failures = opening.failures();
    healthySince = outside.now();
    firstFailure = opening.firstFailure();
    outcome = opening.outcome();
    timeline = opening.timeline();
    stdin = opening.stdin();
  }

  int attempt() {
    return attempt;
  }

  void beginAttempt() {
    attempt++;
  }

  /** The previous coordinator may have been lost before it could have its attempt stored. */
  void catchUpWith(int startedAttempt) {
    attempt = Math.max(attempt, startedAttempt);
  }

  /** Workers that went while the job had no coordinator call for replacements too. */
  void countUnseenLosses(int missing) {
    lostWorkers = Math.max(lostWorkers, replacements + missing);
  }

  /** Has the next report sent even if nothing has changed, and returns its number. */
  long demandReport() {
    reportDemanded = true;
    return nextReport();
  }

  void enter(Phase next) {
    phase = next;
    healthySince = outside.now();
  }

  /** Every worker has been given back. */
  void suspend() {
    phase = Phase.SUSPENDED;
    firstWorker = nextWorker;
    record("Suspended", "the job is suspended", 0, List.of());
  }

  Ledger.Stdin stdin() {
    return stdin;
  }

  void recordStdin(Ledger.Stdin state) {
    stdin = state;
  }

  int firstWorker() {
    return firstWorker;
  }

  /** Knows only of the latest losses. */
  boolean hasLost(String worker) {
    return losses.stream().anyMatch(loss -> loss.worker().equals(worker));
  }

  /** An attempt starts whole, whichever workers have filled the places. */
  void countAllReplaced() {
    replacements = Math.max(replacements, lostWorkers);
  }

  boolean owesReplacement() {
    return replacements < lostWorkers;
  }

  /** Notes that a number is taken, so that no later worker gets it. */
  void reserveWorker(int number) {
    nextWorker = Math.max(nextWorker, number + 1);
  }

  int nextWorker() {
    return nextWorker;
  }

  /** A worker gets its first ranks. Returns whether it fills the place of a lost one. */
  boolean countIfReplacement() {
    boolean replaces = owesReplacement();
    if (replaces) {
      replacements++;
    }
    return replaces;
  }

  void recordLoss(Worker worker, String cause, boolean missed) {
    if (missed) {
      lostWorkers++;
    }
    if (losses.size() == Ledger.MOST_LOSSES) {
      losses.remove();
    }
    Instant now = Instant.ofEpochMilli(outside.now());
    losses.add(
        new Ledger.Loss(
            worker.name,
            worker.node,
            shorten(cause),
            worker.distrusted || (worker.standing == Worker.Standing.CONDEMNED && !worker.evicted),
            worker.busySlots + worker.ranksBeingStopped,
            now));
  }

  void countLostRanks(int count) {
    lostRanks += count;
  }

  /** Returns how many failures in a row there have now been. */
  int countFailure(String description) {
    healthySince = outside.now();

    if (firstFailure.isEmpty()) {
      firstFailure = Optional.of(shorten(description));
    }
    return ++failures;
  }

  int failures() {
    return failures;
  }

  void forgiveAfterHealthyRun() {
    if (phase == Phase.RUNNING && outside.now() - healthySince >= Limits.HEALTHY_RUN.toMillis()) {
      failures = 0;
    }
  }

  void close(Outcome end) {
    outcome = Optional.of(new Outcome(end.exitCode(), end.reason(), shorten(end.message())));
    phase = end.succeeded() ? Phase.SUCCEEDED : Phase.FAILED;
  }

  /** For the timeline alone. */
  void record(String reason, String message, int spawn, List<Timeline.Seat> seats) {
    timeline =
        timeline.with(
            new Timeline.Turn(
                Instant.ofEpochMilli(outside.now()), false, reason, message, spawn, seats));
  }

  /** Routine news, which stays out of the job's log. */
  void note(String reason, String message, List<Timeline.Seat> seats) {
    notice(false, reason, message, seats);
  }

  /** Good news that ends a warning. */
  void announce(String reason, String message) {
    announce(reason, message, List.of());
  }

  void announce(String reason, String message, List<Timeline.Seat> seats) {
    outside.say(message);
    notice(false, reason, message, seats);
  }

  void warn(String reason, String message) {
    warn(reason, message, List.of());
  }

  void warn(String reason, String message, List<Timeline.Seat> seats) {
    outside.say(message);
    notice(true, reason, message, seats);
  }

  /** The report that will carry what has just been recorded. */
  long nextReport() {
    return lastReport == null ? 1 : lastReport.sequence() + 1;
  }

  void commit(long sequence) {
    if (sequence > committed) {
      if (outside.now() - awaitedSince > PROMPT_MILLIS) {
        slowCommitAt = outside.now();
      }
      awaitedSince = outside.now();
      committed = sequence;
    }
    notices.removeIf(unsaved -> unsaved.firstReport() <= committed);
  }

  /** When a commit last came late, which suggests that this coordinator had been cut off. */
  long slowCommitAt() {
    return slowCommitAt;
  }

  boolean isCommitted(long sequence) {
    return sequence <= committed;
  }

  void reportChanges(List<Grant> workers) {
    Ledger ledger =
        new Ledger(
            phase,
            attempt,
            firstWorker,
            nextWorker,
            replacements,
            lostWorkers,
            lostRanks,
            failures,
            List.copyOf(losses),
            firstFailure,
            outcome,
            timeline,
            stdin);
    if (lastReport == null
        || reportDemanded
        || !lastReport.ledger().equals(ledger)
        || !lastReport.workers().equals(workers)
        || (!notices.isEmpty() && notices.getLast().firstReport() == nextReport())) {
      if (isCommitted(nextReport() - 1)) {
        awaitedSince = outside.now();
      }
      List<ToManager.Notice> unsaved = notices.stream().map(Unsaved::notice).toList();
      lastReport = new ToManager.Report(nextReport(), ledger, workers, unsaved);
      reportDemanded = false;
      outside.report(lastReport);
    }
  }

  private void notice(boolean warning, String reason, String message, List<Timeline.Seat> seats) {
    timeline =
        timeline.with(
            new Timeline.Turn(
                Instant.ofEpochMilli(outside.now()), warning, reason, message, 0, seats));
    if (notices.size() == ToManager.Report.MOST_NOTICES) {
      notices.remove();
    }
    notices.add(
        new Unsaved(
            nextReport(), new ToManager.Notice(++noticeCount, warning, reason, shorten(message))));
  }

  private static String shorten(String text) {
    return text.length() <= LONGEST_MESSAGE ? text : text.substring(0, LONGEST_MESSAGE) + "...";
  }
}
