package dev.anole.operator.decide;

import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.link.Endpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Explains a pod that runs and yet does not get through, with the address and the port. */
record BlockedDials(Observation seen, Alarms alarms) {
  /** A pod that gets through at all does so well within this time. */
  static final Duration PATIENCE = Duration.ofSeconds(15);

  /** Longer than one failed dial. */
  private static final Duration PERSISTENT = Duration.ofSeconds(3);

  private static final String ADVICE = "; check its node, and that network policies allow this";

  Optional<Obstacle> obstacle() {
    if (seen.coordinator().isEmpty()) {
      return seen.launcher()
          .filter(pod -> hasRunInVain(pod, seen.memory().lastHeard()))
          .map(BlockedDials::operatorUnreachable);
    }
    return launcherUnreachable(seen.coordinator().get())
        .or(
            () ->
                seen.wanted().stream()
                    .filter(grant -> !grant.joined())
                    .flatMap(grant -> seen.podOf(grant).stream())
                    .filter(pod -> hasRunInVain(pod, seen.memory().since()))
                    .findFirst()
                    .map(BlockedDials::operatorUnreachable));
  }

  private Optional<Obstacle> launcherUnreachable(Endpoint launcher) {
    return seen.memory()
        .complaint()
        .filter(
            complaint ->
                complaint.unreachable().equals(launcher)
                    && complaint.first().plus(PERSISTENT).isBefore(complaint.latest())
                    && !alarms.hasCome(complaint.latest().plus(Recollection.COMPLAINT_INTERVAL)))
        .map(
            complaint ->
                new Obstacle(
                    false,
                    "LauncherUnreachable",
                    "pod %s cannot reach %s at %s%s"
                        .formatted(
                            seen.plan().workerName(complaint.worker()),
                            seen.launcherName(),
                            launcher,
                            ADVICE)));
  }

  private boolean hasRunInVain(ObservedPod pod, Instant listeningSince) {
    return !pod.terminating()
        && pod.runningSince()
            .filter(start -> alarms.hasCome(Alarms.later(start, listeningSince).plus(PATIENCE)))
            .isPresent();
  }

  private static Obstacle operatorUnreachable(ObservedPod pod) {
    return new Obstacle(
        false,
        "OperatorUnreachable",
        "pod "
            + pod.nameAndNode()
            + " is running, but has not reached the operator at "
            + pod.frontDesk()
            + ADVICE);
  }
}
