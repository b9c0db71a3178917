package dev.anole.operator.decide;

import dev.anole.operator.pods.Death;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.plan.Limits;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** When a launcher is replaced, and what becomes of those that were. */
record Launchers(Observation seen, SuspectNodes suspects, Alarms alarms) {
  static final int MOST_CRASHES = 5;

  /** Time enough for a coordinator to find a new leader, however short the lease. */
  static final Duration SHORTEST_SILENCE = Duration.ofSeconds(5);

  /** For a launcher that may only be starting slowly. */
  static final Duration SILENCE_AT_THE_START = Duration.ofSeconds(30);

  /** An agent asks again only when it has waited out the front desk's patience. */
  private static final Duration COMPLAINT_HOLDS = FrontDesk.PATIENCE.multipliedBy(2);

  /** Empty while the current launcher is in order. */
  Optional<Decision> replacement() {
    if (seen.launcher().isEmpty()) {
      return seen.status().provisioning().launcherPending()
          ? Optional.empty()
          : Optional.of(after(Death.DELETED));
    }
    ObservedPod pod = seen.launcher().get();
    return pod.death()
        .or(
            () ->
                silence(pod)
                    .or(() -> neverStarted(pod))
                    .map(cause -> new Death(Fate.WITHDRAWN, cause)))
        .map(this::after);
  }

  /** Those of earlier epochs end by themselves when they are refused, if they can hear that. */
  void removeEarlier(Removals removals) {
    for (ObservedPod pod : seen.pods().launchers()) {
      if (pod.name().equals(seen.launcherName())) {
        continue;
      }
      boolean silent = pod.death().isEmpty() && suspects.hosts(pod);
      if ((silent && isInTheWay()) || Removals.isOverdue(pod, alarms)) {
        removals.lost().add(pod);
      } else if (silent || pod.node().isEmpty()) {
        removals.addStopped(pod);
      } else {
        seen.launcher()
            .flatMap(ObservedPod::runningSince)
            .ifPresent(since -> removals.addLaunchers(List.of(pod), since, alarms));
      }
    }
  }

  /**
   * A silent launcher is kept for its log, in case its node comes back, unless a quota has no room.
   */
  private boolean isInTheWay() {
    return seen.launcher().isEmpty()
        && alarms.hasCome(seen.memory().lastHeard().plus(SHORTEST_SILENCE));
  }

  /** Two witnesses, since the operator's own deafness harms no rank. */
  private Optional<String> silence(ObservedPod pod) {
    Instant lastHeard = seen.memory().lastHeard();
    Optional<Recollection.Complaint> complaint =
        seen.memory()
            .complaint()
            .filter(
                any ->
                    !any.latest().isBefore(lastHeard)
                        && any.latest().plus(COMPLAINT_HOLDS).isAfter(seen.now()));
    if (complaint.isEmpty() || (pod.runningSince().isEmpty() && !hasBeenHeard())) {
      return Optional.empty();
    }
    Endpoint unreachable = complaint.get().unreachable();
    Duration least =
        hasBeenHeard() || pod.hasAddress(unreachable.host())
            ? SHORTEST_SILENCE
            : SILENCE_AT_THE_START;
    Duration patience = Collections.max(List.of(least, seen.plan().limits().workerLease()));
    if (!alarms.hasCome(
        Alarms.later(lastHeard, pod.runningSince().orElse(lastHeard)).plus(patience))) {
      return Optional.empty();
    }
    pod.node().ifPresent(suspects::suspect);
    return Optional.of(
        "it was silent for %ds, and %s could not reach %s"
            .formatted(
                patience.toSeconds(),
                seen.plan().workerName(complaint.get().worker()),
                unreachable));
  }

  private Optional<String> neverStarted(ObservedPod pod) {
    return hasBeenHeard() ? Optional.empty() : suspects.giveUp(pod);
  }

  private boolean hasBeenHeard() {
    return seen.coordinator().isPresent() || seen.report().isPresent();
  }

  private Decision after(Death death) {
    String cause = "launcher " + seen.launcherName() + " was lost: " + death.cause();
    boolean ranWell =
        seen.launcher().flatMap(ObservedPod::exit).filter(Launchers::ranForLong).isPresent();
    boolean crashed =
        death.fate() != Fate.WITHDRAWN
            && seen.launcher().filter(ObservedPod::isDisrupted).isEmpty();
    int crashes =
        (ranWell ? 0 : seen.status().provisioning().launcherCrashes()) + (crashed ? 1 : 0);
    if (crashes >= MOST_CRASHES) {
      return Decisions.end(
          seen,
          Decisions.failure("LauncherFailed", crashes + " launchers in a row have died; " + cause));
    }
    return new Decision.ReplaceLauncher(
        seen.statuses().nextEpoch(seen.ledgerToHandOn(), crashes, suspects.toStore()), cause);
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
}
