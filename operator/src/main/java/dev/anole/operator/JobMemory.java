package dev.anole.operator;

import dev.anole.operator.decide.Recollection;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.ToManager.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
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
  record Refusal(Obstacle obstacle, Duration backOff, Instant retryAt) {
    static Refusal after(Optional<Refusal> earlier, Obstacle obstacle, Instant now) {
      Duration doubled = earlier.map(old -> old.backOff().multipliedBy(2)).orElse(FIRST_BACK_OFF);
      Duration backOff = Collections.min(List.of(doubled, LONGEST_BACK_OFF));
      return new Refusal(obstacle, backOff, now.plus(backOff));
    }
  }

  final Allowance reports = new Allowance(100, REPORT_INTERVAL);
  final AtomicBoolean passIsScheduled = new AtomicBoolean();
  final Allowance notices = new Allowance(100, Duration.ofSeconds(5));

  @Nullable Refusal refusal;
  Optional<Refusal> storeRefusal = Optional.empty();
  boolean prerequisitesExist;
  volatile NamespaceRules rules = NamespaceRules.NONE_KNOWN;

  /** The last notice of the current epoch that became an Event. */
  long lastNotice = Long.MIN_VALUE;

  private Recollection recollection = Recollection.startingAt(Instant.now());
  private int storeCrashes;
  private String lastCrashedStore = "";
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
    refusal = Refusal.after(Optional.ofNullable(refusal), obstacle, now);
  }

  /** Not counting the present pod, which the cache may show again after it has been counted. */
  int storeCrashes(Optional<ObservedPod> present) {
    return storeCrashes
        - (present.filter(pod -> pod.uid().equals(lastCrashedStore)).isPresent() ? 1 : 0);
  }

  void storeCrashed(ObservedPod pod) {
    storeCrashes = storeCrashes(Optional.of(pod)) + 1;
    lastCrashedStore = pod.uid();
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
