package dev.anole.operator.decide;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.History;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import io.fabric8.kubernetes.api.model.Condition;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Makes every status of a job. With nothing new to say, the result equals the stored one. */
public final class Statuses {
  private static final String WAITING = "Waiting";

  private final MpiJob job;
  private final Optional<MpiJobStatus> stored;
  private final String runtimeImage;
  private final String now;

  /** A job that has no status yet gets {@code currentRuntimeImage}. */
  public Statuses(MpiJob job, String currentRuntimeImage, Instant now) {
    this.job = job;
    this.stored = Optional.ofNullable(job.getStatus());
    this.runtimeImage = stored.map(MpiJobStatus::runtimeImage).orElse(currentRuntimeImage);
    this.now = now.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /** The stored status, or for a new job one in which every pod is still to be created. */
  public MpiJobStatus current(JobPlan plan) {
    return stored.orElseGet(
        () ->
            running(
                Ledger.opening(plan),
                new Provisioning(true, 0, plan.firstGrants().stream().map(Grant::number).toList()),
                Optional.empty()));
  }

  public MpiJobStatus running(
      Ledger ledger, Provisioning provisioning, Optional<Obstacle> obstacle) {
    return status(ledger, epoch(), provisioning, obstacle);
  }

  /** The next coordinator asks for workers under new numbers, so none is left pending. */
  public MpiJobStatus nextEpoch(Ledger ledger, int launcherCrashes) {
    return status(
        Ledgers.withoutCoordinator(ledger),
        epoch() + 1,
        new Provisioning(true, launcherCrashes, List.of()),
        Optional.empty());
  }

  public MpiJobStatus ended(Ledger ledger, Outcome outcome) {
    return status(
        Ledgers.ended(ledger, outcome), epoch(), Provisioning.NOTHING_PENDING, Optional.empty());
  }

  /** Ends a job on what is stored of it, which may be nothing. */
  public MpiJobStatus ended(Outcome outcome) {
    return ended(stored.map(MpiJobStatus::ledger).orElse(Ledgers.EMPTY), outcome);
  }

  /** Whether the stored status already gives this reason for waiting. */
  public boolean waitsFor(String reason) {
    return storedCondition(WAITING, "True")
        .filter(waiting -> reason.equals(waiting.getReason()))
        .isPresent();
  }

  private Optional<Condition> storedCondition(String type, String value) {
    return stored.stream()
        .flatMap(status -> status.conditions().stream())
        .filter(old -> type.equals(old.getType()) && value.equals(old.getStatus()))
        .findFirst();
  }

  private int epoch() {
    return stored.map(MpiJobStatus::epoch).orElse(1);
  }

  private MpiJobStatus status(
      Ledger ledger, int epoch, Provisioning provisioning, Optional<Obstacle> obstacle) {
    JobPhase phase = JobPhase.of(ledger.phase());
    Optional<Outcome> outcome = ledger.outcome();
    String message =
        Texts.message(
            outcome
                .map(Outcome::message)
                .or(() -> obstacle.map(Obstacle::message))
                .orElseGet(() -> describe(phase)));
    String reason = outcome.map(Outcome::reason).orElse(phase.text());
    return new MpiJobStatus(
        phase,
        message,
        outcome.map(Outcome::reason).orElse(null),
        outcome.map(Outcome::exitCode).orElse(null),
        List.of(
            condition("Running", phase == JobPhase.RUNNING, reason, describe(phase)),
            condition(
                WAITING,
                obstacle.isPresent(),
                obstacle.map(Obstacle::reason).orElse(reason),
                message),
            condition("Succeeded", phase == JobPhase.SUCCEEDED, reason, message),
            condition("Failed", phase == JobPhase.FAILED, reason, message)),
        generation(),
        ledger.replacements(),
        ledger.restarts(),
        ledger.lostRanks(),
        stored.map(MpiJobStatus::startTime).orElse(now),
        outcome.isPresent() ? now : null,
        epoch,
        runtimeImage,
        History.of(ledger),
        provisioning);
  }

  private static String describe(JobPhase phase) {
    return switch (phase) {
      case STARTING -> "the pods are starting";
      case RUNNING -> "the program is running";
      case RECOVERING -> "the job is recovering; its Events say from what";
      case SUCCEEDED, FAILED -> "the job has ended";
    };
  }

  private Condition condition(String type, boolean holds, String reason, String message) {
    String value = holds ? "True" : "False";
    String since = storedCondition(type, value).map(Condition::getLastTransitionTime).orElse(now);
    return new Condition(since, holds ? message : "", generation(), reason, value, type);
  }

  private long generation() {
    return requireNonNullElse(job.getMetadata().getGeneration(), 0L);
  }
}
