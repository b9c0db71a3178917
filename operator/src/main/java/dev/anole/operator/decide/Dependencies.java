package dev.anole.operator.decide;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.QueueStatus;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Keeps a job from its first launcher until the jobs of its {@code after} have succeeded. */
public final class Dependencies {
  /** The jobs of a graph may be created in any order. */
  static final Duration MISSING_FOR = Duration.ofMinutes(5);

  private static final int MOST_NAMED = 5;

  private final Observation seen;
  private final Function<String, Optional<MpiJob>> others;
  private final Alarms alarms;

  /** {@code others} finds a job of the same namespace by its name. */
  public Dependencies(Observation seen, Function<String, Optional<MpiJob>> others) {
    this.seen = seen;
    this.others = others;
    alarms = new Alarms(seen.now());
  }

  /** The jobs whose success this one has yet to record. No TTL deletes them until it has. */
  public static List<String> awaitedBy(MpiJob job) {
    MpiJobStatus status = job.getStatus();
    if (job.getSpec() == null || (status != null && (status.ended() || status.epoch() > 0))) {
      return List.of();
    }
    return status != null && status.queue() != null
        ? status.queue().waitingFor()
        : requireNonNullElse(job.getSpec().after(), List.of());
  }

  /** Empty if this is for {@link Decisions} to decide. */
  public Optional<Decision> next() {
    MpiJob job = seen.job();
    boolean launched = job.getStatus() != null && job.getStatus().epoch() > 0;
    List<String> after = requireNonNullElse(job.getSpec().after(), List.of());
    return launched || after.isEmpty() ? Optional.empty() : Optional.of(decide());
  }

  private Decision decide() {
    List<String> waitingFor =
        awaitedBy(seen.job()).stream().distinct().filter(name -> !hasSucceeded(name)).toList();
    List<String> missing =
        waitingFor.stream().filter(name -> others.apply(name).isEmpty()).toList();
    QueueStatus queue = new QueueStatus(waitingFor, missing.isEmpty() ? null : missingSince());
    Statuses statuses = seen.statuses();
    Optional<Ledger.Outcome> failure =
        Stop.cancellation(seen.job())
            .or(() -> failed(waitingFor))
            .or(this::cycle)
            .or(() -> neverCame(queue, missing));
    if (failure.isPresent()) {
      return new Decision.End(statuses.endedUnlaunched(failure.get()), false);
    }
    if (seen.schedule().suspend()) {
      MpiJobStatus status = statuses.suspended(Ledger.EMPTY, 0).withQueue(queue);
      return seen.status().phase() == JobPhase.SUSPENDED
          ? new Decision.Rest(status, Removals.none(), alarms.next())
          : new Decision.Suspend(status, false);
    }
    if (waitingFor.isEmpty()) {
      return new Decision.Resume(statuses.opening(seen.plan()));
    }
    return new Decision.Rest(
        statuses.queued(queue, wait(waitingFor, missing)), Removals.none(), alarms.next());
  }

  private static Obstacle wait(List<String> waitingFor, List<String> missing) {
    return missing.isEmpty()
        ? new Obstacle(false, "Queued", "the job waits for " + some(waitingFor) + " to succeed")
        : new Obstacle(
            false, "DependencyMissing", "the job waits for " + some(missing) + " to be created");
  }

  private boolean hasSucceeded(String name) {
    return statusOf(name).filter(status -> status.phase() == JobPhase.SUCCEEDED).isPresent();
  }

  private Optional<MpiJobStatus> statusOf(String name) {
    return others.apply(name).map(MpiJob::getStatus);
  }

  private Optional<Ledger.Outcome> failed(List<String> waitingFor) {
    return waitingFor.stream()
        .flatMap(
            name ->
                statusOf(name)
                    .filter(MpiJobStatus::ended)
                    .map(
                        status ->
                            Decisions.failure(
                                "DependencyFailed",
                                "the job waited for %s, which failed (%s)"
                                    .formatted(name, status.reason())))
                    .stream())
        .findFirst();
  }

  private String missingSince() {
    return Optional.ofNullable(seen.status().queue())
        .map(QueueStatus::missingSince)
        .orElse(seen.now().toString());
  }

  private Optional<Ledger.Outcome> neverCame(QueueStatus queue, List<String> missing) {
    return Optional.ofNullable(queue.missingSince())
        .filter(since -> alarms.hasCome(Instant.parse(since).plus(MISSING_FOR)))
        .map(
            _ ->
                Decisions.failure(
                    "DependencyMissing",
                    "the job waited %d minutes for %s, and this namespace has no such job"
                        .formatted(MISSING_FOR.toMinutes(), some(missing))));
  }

  /** The member that notices fails, and the others fail with it. */
  private Optional<Ledger.Outcome> cycle() {
    String own = seen.job().getMetadata().getName();
    Map<String, String> waiterOf = new HashMap<>();
    Deque<MpiJob> unvisited = new ArrayDeque<>(List.of(seen.job()));
    while (!unvisited.isEmpty() && !waiterOf.containsKey(own)) {
      MpiJob waiter = unvisited.remove();
      for (String name : awaitedBy(waiter)) {
        if (waiterOf.putIfAbsent(name, waiter.getMetadata().getName()) == null) {
          others.apply(name).ifPresent(unvisited::add);
        }
      }
    }
    if (!waiterOf.containsKey(own)) {
      return Optional.empty();
    }
    Deque<String> ring = new ArrayDeque<>(List.of(own));
    do {
      ring.addFirst(requireNonNull(waiterOf.get(ring.getFirst())));
    } while (!ring.getFirst().equals(own));
    return Optional.of(
        Decisions.failure(
            "DependencyCycle", "the job waits for itself: " + String.join(" after ", ring)));
  }

  private static String some(List<String> names) {
    return names.stream().limit(MOST_NAMED).collect(joining(", "))
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
  }
}
