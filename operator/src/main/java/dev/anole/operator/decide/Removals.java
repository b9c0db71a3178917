package dev.anole.operator.decide;

import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Pods to be rid of.
 *
 * @param released to be deleted, in their own time
 * @param lost to be deleted without waiting for a node that may never answer
 * @param stopped to be kept for their logs, with their containers ended so that they hold no
 *     resources
 */
public record Removals(
    List<ObservedPod> released, List<ObservedPod> lost, List<ObservedPod> stopped) {
  /** How long a launcher has to end by itself once its work is done. */
  static final Duration LAUNCHER_LINGERS = Duration.ofSeconds(5);

  /** A kubelet that is alive removes a pod within this time of the end of its grace. */
  static final Duration OVERDUE = Duration.ofSeconds(10);

  static Removals none() {
    return new Removals(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** Keeps a pod without letting it run. One that no kubelet has taken up has no logs. */
  void addStopped(ObservedPod pod) {
    if (pod.terminating() || pod.isFinished()) {
      return;
    }
    if (pod.node().isEmpty() || pod.unacknowledgedSince().isPresent()) {
      released.add(pod);
    } else if (!pod.isBeingStopped()) {
      stopped.add(pod);
    }
  }

  /** A sidecar may keep a launcher running, or it may never have heard that its work is done. */
  void addLaunchers(List<ObservedPod> launchers, Instant doneSince, Alarms alarms) {
    for (ObservedPod pod : launchers) {
      if (!pod.isFinished()
          && (pod.node().isEmpty() || alarms.hasCome(doneSince.plus(LAUNCHER_LINGERS)))) {
        addStopped(pod);
      }
    }
  }

  void addOverdue(JobPods pods, Alarms alarms) {
    Stream.concat(pods.launchers().stream(), pods.workers().stream())
        .filter(pod -> isOverdue(pod, alarms))
        .forEach(lost::add);
  }

  static boolean isOverdue(ObservedPod pod, Alarms alarms) {
    return pod.dueToBeGone().filter(due -> alarms.hasCome(due.plus(OVERDUE))).isPresent();
  }
}
