package dev.anole.operator;

import dev.anole.operator.decide.Recollection;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.ToManager.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the operator knows of a job besides its status. A restart may forget all of it: coordinators
 * report again, and the API server refuses again. Passes over one job never overlap, so only what
 * other threads touch is guarded.
 */
final class JobMemory {
  static final Duration REPORT_INTERVAL = Duration.ofMillis(200);

  private static final Duration FIRST_BACK_OFF = Duration.ofMillis(250);
  private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(15);

  /** A request that failed and will be made again. */
  record Refusal(Obstacle obstacle, Duration backOff, Instant retryAt) {}

  final Allowance reports = new Allowance(100, REPORT_INTERVAL);
  final AtomicBoolean passIsScheduled = new AtomicBoolean();
  final Allowance notices = new Allowance(100, Duration.ofSeconds(5));

  @Nullable Refusal refusal;
  boolean prerequisitesExist;
  volatile NamespaceRules rules = NamespaceRules.NONE_KNOWN;

  /** The last notice of the current epoch that became an Event. */
  long lastNotice = Long.MIN_VALUE;

  private Recollection recollection = Recollection.startingAt(Instant.now());
  private int reportEpoch;
  private @Nullable Report report;

  /** A connection that has been replaced may still deliver an older report. */
  synchronized void remember(int epoch, Report latest) {
    if (report == null
        || epoch > reportEpoch
        || (epoch == reportEpoch && latest.sequence() >= report.sequence())) {
      reportEpoch = epoch;
      report = latest;
    }
  }

  synchronized Optional<Report> report(int epoch) {
    return epoch == reportEpoch ? Optional.ofNullable(report) : Optional.empty();
  }

  synchronized Recollection recollection() {
    return recollection;
  }

  /** Returns whether that changed anything. */
  synchronized boolean learn(UnaryOperator<Recollection> news) {
    Recollection before = recollection;
    recollection = news.apply(before);
    return !recollection.equals(before);
  }

  void refused(Obstacle obstacle, Instant now) {
    Duration backOff = refusal == null ? FIRST_BACK_OFF : refusal.backOff().multipliedBy(2);
    if (backOff.compareTo(LONGEST_BACK_OFF) > 0) {
      backOff = LONGEST_BACK_OFF;
    }
    refusal = new Refusal(obstacle, backOff, now.plus(backOff));
  }

  boolean isBackingOff(Instant now) {
    return refusal != null && now.isBefore(refusal.retryAt());
  }

  void beginEpoch() {
    refusal = null;
    prerequisitesExist = false;
    lastNotice = Long.MIN_VALUE;
  }
}
