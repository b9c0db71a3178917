package dev.anole.operator.decide;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.History;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning;
import dev.anole.crds.Provisioning.Suspicion;
import dev.anole.crds.QueueStatus;
import dev.anole.crds.TimelineStatus;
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
  private static final String SUSPENDED = "Suspended";

  private final MpiJob job;
  private final Optional<MpiJobStatus> stored;
  private final String runtimeImage;
  private final String now;

  /** A job that has no status yet gets {@code currentRuntimeImage}. */
  public Statuses(MpiJob job, String currentRuntimeImage, Instant now) {
    this.job = job;
    this.stored = Optional.ofNullable(job.getStatus());
    this.runtimeImage = stored.map(MpiJobStatus::runtimeImage).orElse(currentRuntimeImage);
    this.now = timeText(now);
  }

  static String timeText(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /** The stored status, or for a new job one in which every pod is still to be created. */
  public MpiJobStatus current(JobPlan plan) {
    return stored.orElseGet(() -> opening(plan));
  }

  public MpiJobStatus running(
      Ledger ledger, Provisioning provisioning, Optional<Obstacle> obstacle) {
    return status(ledger, epoch(), provisioning, obstacle, startTime());
  }

  public MpiJobStatus ended(Ledger ledger, Outcome outcome) {
    return running(ledger.endedWith(outcome), Provisioning.NOTHING_PENDING, Optional.empty());
  }

  /** Ends a job on what is stored of it, which may be nothing. */
  public MpiJobStatus ended(Outcome outcome) {
    return ended(stored.map(MpiJobStatus::ledger).orElse(Ledger.EMPTY), outcome);
  }

  /** Ends a job that has had no launcher. */
  MpiJobStatus endedUnlaunched(Outcome outcome) {
    return status(
        Ledger.EMPTY.endedWith(outcome),
        0,
        Provisioning.NOTHING_PENDING,
        Optional.empty(),
        startTime());
  }

  MpiJobStatus queued(QueueStatus queue, Obstacle wait) {
    return status(
            JobPhase.QUEUED,
            Ledger.EMPTY,
            0,
            Provisioning.NOTHING_PENDING,
            Optional.of(wait),
            startTime())
        .withQueue(queue);
  }

  /** A status that {@link #queued} has made, with a more pressing cause of the wait. */
  public MpiJobStatus queued(MpiJobStatus status, Obstacle wait) {
    return queued(requireNonNull(status.queue()), wait);
  }

  /** The next coordinator asks for workers under new numbers, so none is left pending. */
  MpiJobStatus nextEpoch(Ledger ledger, int launcherCrashes, List<Suspicion> suspectNodes) {
    boolean starting = ledger.attempt() == 0 || ledger.firstWorker() == ledger.nextWorker();
    return status(
        ledger.withPhase(starting ? Ledger.Phase.STARTING : Ledger.Phase.RECOVERING),
        epoch() + 1,
        new Provisioning(true, launcherCrashes, List.of(), suspectNodes),
        Optional.empty(),
        startTime());
  }

  MpiJobStatus suspended(Ledger ledger, int epoch) {
    return status(
        ledger.withPhase(Ledger.Phase.SUSPENDED),
        epoch,
        Provisioning.NOTHING_PENDING,
        Optional.empty(),
        startTime());
  }

  /** For a job none of whose earlier ranks can be running. */
  MpiJobStatus resumed(JobPlan plan, Ledger ledger) {
    if (epoch() == 0) {
      return opening(plan);
    }
    return status(
        ledger
            .withPhase(Ledger.Phase.STARTING)
            .withWorkers(ledger.nextWorker(), ledger.nextWorker()),
        epoch() + 1,
        new Provisioning(true, 0, List.of(), List.of()),
        Optional.empty(),
        now);
  }

  /** When a job that has ended or is suspended came to rest. */
  static Instant restingSince(MpiJobStatus status) {
    return Instant.parse(
        Optional.ofNullable(status.completionTime())
            .or(
                () ->
                    status.conditions().stream()
                        .filter(condition -> SUSPENDED.equals(condition.getType()))
                        .map(Condition::getLastTransitionTime)
                        .findFirst())
            .orElse(status.startTime()));
  }

  MpiJobStatus opening(JobPlan plan) {
    List<Integer> workers = plan.firstGrants().stream().map(Grant::number).toList();
    return status(
        Ledger.opening(plan),
        1,
        new Provisioning(true, 0, workers, List.of()),
        Optional.empty(),
        now);
  }

  private String startTime() {
    return stored.map(MpiJobStatus::startTime).orElse(now);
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
      Ledger ledger,
      int epoch,
      Provisioning provisioning,
      Optional<Obstacle> obstacle,
      String startTime) {
    return status(JobPhase.of(ledger.phase()), ledger, epoch, provisioning, obstacle, startTime);
  }

  private MpiJobStatus status(
      JobPhase phase,
      Ledger ledger,
      int epoch,
      Provisioning provisioning,
      Optional<Obstacle> obstacle,
      String startTime) {
    Optional<Outcome> outcome = ledger.outcome();
    String message =
        Texts.message(
            outcome
                .map(Outcome::message)
                .or(() -> obstacle.map(Obstacle::message))
                .or(() -> Stop.cancellation(job).map(_ -> "the job is being cancelled"))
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
            condition(SUSPENDED, phase == JobPhase.SUSPENDED, reason, message),
            condition("Succeeded", phase == JobPhase.SUCCEEDED, reason, message),
            condition("Failed", phase == JobPhase.FAILED, reason, message)),
        generation(),
        ledger.replacements(),
        ledger.restarts(),
        ledger.lostRanks(),
        startTime,
        outcome.isPresent() ? now : null,
        epoch,
        runtimeImage,
        History.of(ledger),
        provisioning,
        TimelineStatus.of(ledger.timeline()),
        stored.map(MpiJobStatus::store).orElse(null),
        null);
  }

  private static String describe(JobPhase phase) {
    return switch (phase) {
      case QUEUED -> "the job waits for others";
      case STARTING -> "the pods are starting";
      case RUNNING -> "the program is running";
      case RECOVERING -> "the job is recovering; its Events say from what";
      case SUSPENDED -> "the job is suspended";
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
