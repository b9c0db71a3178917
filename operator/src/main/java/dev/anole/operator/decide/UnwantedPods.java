package dev.anole.operator.decide;

import static java.util.stream.Collectors.toSet;

import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The worker pods that the latest report does not list, and when each may be deleted.
 *
 * <p>A lost worker's pod is kept for a moment. The coordinator sees an agent die a second or two
 * before the kubelet can say that it was killed for memory, and it drops a worker from its reports
 * before it reports the failure that the pod is evidence of.
 */
final class UnwantedPods {
  static final Duration INQUEST = Duration.ofSeconds(3);

  private record Held(ObservedPod pod, Duration remaining) {}

  private final List<ObservedPod> released = new ArrayList<>();
  private final List<ObservedPod> lost = new ArrayList<>();
  private final List<Held> held = new ArrayList<>();
  private Optional<Outcome> outOfMemory = Optional.empty();

  UnwantedPods(Observation seen) {
    if (seen.report().isEmpty()) {
      return;
    }
    Set<String> wanted =
        seen.wanted().stream()
            .map(grant -> seen.plan().workerName(grant.number()))
            .collect(toSet());
    for (ObservedPod pod : seen.pods().workers()) {
      if (!pod.terminating() && !wanted.contains(pod.name())) {
        sort(pod, seen);
      }
    }
  }

  List<ObservedPod> released() {
    return released;
  }

  List<ObservedPod> lost() {
    return lost;
  }

  /** The failure of a job whose coordinator took running out of memory for a loss. */
  Optional<Outcome> outOfMemory() {
    return outOfMemory;
  }

  boolean awaitsCauseOfDeath() {
    return held.stream().anyMatch(kept -> kept.pod().death().isEmpty());
  }

  /** When the first pod that is being kept may go. */
  Optional<Duration> nextRelease() {
    return held.stream().map(Held::remaining).min(Comparator.naturalOrder());
  }

  private void sort(ObservedPod pod, Observation seen) {
    List<Ledger.Loss> losses = seen.ledger().losses();
    Optional<Ledger.Loss> loss =
        losses.stream().filter(any -> any.worker().equals(pod.name())).findFirst();
    if (loss.isEmpty()) {
      // A full list may have dropped this loss already.
      (losses.size() < Ledger.MOST_LOSSES ? released : lost).add(pod);
      return;
    }
    pod.death()
        .filter(
            death -> death.fate() == Fate.OUT_OF_MEMORY && !pod.isSpare() && outOfMemory.isEmpty())
        .ifPresent(
            death ->
                outOfMemory =
                    Optional.of(Outcome.outOfMemory(pod.name() + " was lost: " + death.cause())));
    // The date is the coordinator's, so one that is far ahead must not keep the pod.
    Duration age = Duration.between(loss.get().time(), seen.now());
    boolean mayHaveFailedTheStart = pod.death().isPresent() && seen.ledger().attempt() == 0;
    if (age.abs().compareTo(INQUEST) < 0) {
      held.add(new Held(pod, INQUEST.minus(age)));
    } else if (!mayHaveFailedTheStart) {
      lost.add(pod);
    }
  }
}
