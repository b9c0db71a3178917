package dev.anole.operator.decide;

import dev.anole.operator.pods.Death;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.FromManager.WorkerGone;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.Limits;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides, from one observation alone, what to do about a job. */
public final class Decisions {
  public static final int MOST_LAUNCHER_CRASHES = 5;

  private final Observation seen;
  private final Set<Integer> pending;

  public Decisions(Observation seen) {
    this.seen = seen;
    this.pending = Set.copyOf(seen.status().provisioning().pendingWorkers());
  }

  /** Whether a pod that has existed is absent. A cache that lags looks the same, so ask afresh. */
  public boolean missesAPod() {
    return (seen.launcher().isEmpty() && !seen.status().provisioning().launcherPending())
        || (seen.report().isPresent()
            && seen.wanted().stream()
                .anyMatch(grant -> seen.podOf(grant).isEmpty() && hasExisted(grant)));
  }

  public Decision next() {
    UnwantedPods unwanted = new UnwantedPods(seen);
    Optional<Outcome> outOfMemory = unwanted.outOfMemory();
    Optional<Outcome> reported = seen.ledger().outcome();
    if (reported.isPresent()) {
      return unwanted.awaitsCauseOfDeath()
          ? new Decision.Await(unwanted.nextRelease().orElseThrow())
          : new Decision.Finish(outOfMemory.orElse(reported.get()));
    }
    List<Obstacle> obstacles = obstacles();
    return outOfMemory
        .or(
            () ->
                obstacles.stream().filter(Obstacle::permanent).findFirst().map(Decisions::failure))
        .<Decision>map(Decision.Fail::new)
        .or(() -> launcherDeath().map(this::afterLauncher))
        .orElseGet(() -> provision(unwanted, obstacles.stream().findFirst()));
  }

  public static Outcome failure(Obstacle obstacle) {
    return failure(obstacle.reason(), obstacle.message());
  }

  public static Outcome failure(String reason, String message) {
    return new Outcome(Outcome.GENERAL_FAILURE, reason, message);
  }

  private Optional<Death> launcherDeath() {
    if (seen.launcher().isPresent()) {
      return seen.launcher().get().death();
    }
    return seen.status().provisioning().launcherPending()
        ? Optional.empty()
        : Optional.of(Death.DELETED);
  }

  private Decision afterLauncher(Death death) {
    String cause = "launcher " + seen.launcherName() + " was lost: " + death.cause();
    boolean ranWell =
        seen.launcher().flatMap(ObservedPod::exit).filter(Decisions::ranForLong).isPresent();
    int crashes =
        (ranWell ? 0 : seen.status().provisioning().launcherCrashes())
            + (death.fate() == Fate.WITHDRAWN ? 0 : 1);
    return crashes < MOST_LAUNCHER_CRASHES
        ? new Decision.ReplaceLauncher(cause, crashes)
        : new Decision.Fail(
            failure("LauncherFailed", crashes + " launchers in a row have died; " + cause));
  }

  private static boolean ranForLong(ContainerStateTerminated exit) {
    if (exit.getStartedAt() == null || exit.getFinishedAt() == null) {
      return false;
    }
    Instant start = Instant.parse(exit.getStartedAt());
    // A container that never started is dated 1970.
    return start.isAfter(Instant.EPOCH)
        && start.plus(Limits.HEALTHY_RUN).isBefore(Instant.parse(exit.getFinishedAt()));
  }

  private Decision provision(UnwantedPods unwanted, Optional<Obstacle> obstacle) {
    List<Grant> missing = new ArrayList<>();
    List<WorkerGone> gone = new ArrayList<>();
    List<Grant> promoted = new ArrayList<>();
    for (Grant grant : seen.wanted()) {
      Optional<ObservedPod> pod = seen.podOf(grant);
      if (pod.isEmpty() && !hasExisted(grant)) {
        missing.add(grant);
      } else if (seen.report().isPresent()) {
        Optional<Death> death = pod.isEmpty() ? Optional.of(Death.DELETED) : pod.get().death();
        if (death.isPresent()) {
          gone.add(new WorkerGone(grant.number(), death.get().fate(), death.get().cause()));
        } else if (pod.orElseThrow().isSpare() != grant.spare()) {
          promoted.add(grant);
        }
      }
    }
    return new Decision.Provision(
        seen.launcher().isEmpty(),
        stillPending(missing),
        withinLimits(missing),
        gone,
        promoted,
        unwanted.released(),
        unwanted.lost(),
        obstacle,
        unwanted.nextRelease());
  }

  /** Only a report can withdraw a request, and a restarted operator has none at first. */
  private List<Integer> stillPending(List<Grant> missing) {
    if (seen.report().isPresent()) {
      return missing.stream().map(Grant::number).toList();
    }
    return seen.status().provisioning().pendingWorkers().stream()
        .filter(number -> seen.pods().named(seen.plan().workerName(number)).isEmpty())
        .toList();
  }

  /**
   * A report lists workers that are on their way out, so it may list more than the job may have.
   */
  private List<Grant> withinLimits(List<Grant> missing) {
    Map<String, Integer> room = new HashMap<>();
    seen.plan().pools().forEach(pool -> room.put(pool.name(), pool.maxWorkers() + pool.spares()));
    for (Grant grant : seen.wanted()) {
      // By the pod's own label, which a report cannot change.
      seen.podOf(grant)
          .filter(pod -> pod.death().isEmpty())
          .flatMap(ObservedPod::grant)
          .ifPresent(held -> room.merge(held.pool(), -1, Integer::sum));
    }
    List<Grant> allowed = new ArrayList<>();
    for (Grant grant : missing.stream().sorted(Comparator.comparing(Grant::spare)).toList()) {
      if (room.merge(grant.pool(), -1, Integer::sum) >= 0) {
        allowed.add(grant);
      }
    }
    return allowed;
  }

  private boolean hasExisted(Grant grant) {
    return grant.joined()
        || (grant.number() < seen.status().history().nextWorker()
            && !pending.contains(grant.number()));
  }

  /** The launcher's first and those of spares last, since a job can run without spares. */
  private List<Obstacle> obstacles() {
    Stream<ObservedPod> workers =
        seen.pods().workers().stream().sorted(Comparator.comparing(ObservedPod::isSpare));
    return Stream.concat(seen.launcher().stream(), workers)
        .filter(pod -> !pod.terminating())
        .flatMap(pod -> Obstacle.toStarting(pod, seen.mountFailures().get(pod.name())).stream())
        .toList();
  }
}
