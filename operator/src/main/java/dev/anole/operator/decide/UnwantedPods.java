package dev.anole.operator.decide;

import static java.util.stream.Collectors.toSet;

import dev.anole.operator.pods.Death;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import java.time.Duration;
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

  private final Observation seen;
  private final Alarms alarms;
  private final Removals removals = Removals.none();
  private boolean awaitsCauseOfDeath;
  private Optional<Outcome> outOfMemory = Optional.empty();

  UnwantedPods(Observation seen, Alarms alarms) {
    this.seen = seen;
    this.alarms = alarms;
    if (seen.report().isEmpty()) {
      return;
    }
    Set<String> wanted =
        seen.wanted().stream()
            .map(grant -> seen.plan().workerName(grant.number()))
            .collect(toSet());
    for (ObservedPod pod : seen.pods().workers()) {
      if (!wanted.contains(pod.name())) {
        seen.ledger().losses().stream()
            .filter(loss -> loss.worker().equals(pod.name()))
            .findFirst()
            .ifPresentOrElse(loss -> sortLost(pod, loss), () -> sortReleased(pod));
      }
    }
  }

  Removals removals() {
    return removals;
  }

  /** The failure of a job whose coordinator took running out of memory for a loss. */
  Optional<Outcome> outOfMemory() {
    return outOfMemory.filter(outcome -> !seen.plan().limits().retries(outcome.exitCode()));
  }

  boolean awaitsCauseOfDeath() {
    return awaitsCauseOfDeath;
  }

  private void sortReleased(ObservedPod pod) {
    if (!pod.terminating()) {
      // A full list may have dropped this loss already.
      (seen.ledger().losses().size() < Ledger.MOST_LOSSES ? removals.released() : removals.lost())
          .add(pod);
    } else if (Removals.isOverdue(pod, alarms)) {
      removals.lost().add(pod);
    }
  }

  /** Its ranks cannot run any more, so what is left of a grace would only hold room and quota. */
  private void sortLost(ObservedPod pod, Ledger.Loss loss) {
    Optional<Death> death = pod.death().filter(_ -> !pod.terminating());
    if (death.filter(any -> any.fate() == Fate.OUT_OF_MEMORY).isPresent()
        && !pod.isSpare()
        && outOfMemory.isEmpty()) {
      outOfMemory =
          Optional.of(Outcome.outOfMemory(pod.nameAndNode() + " was lost: " + death.get().cause()));
    }
    // The date is the coordinator's, so one that is far ahead must not keep the pod.
    boolean recent =
        loss.time().isBefore(seen.now().plus(INQUEST))
            && !alarms.hasCome(loss.time().plus(INQUEST));
    if (recent && pod.node().isPresent()) {
      awaitsCauseOfDeath |= pod.death().isEmpty();
    } else if (death.isPresent() && seen.ledger().attempt() == 0) {
      removals.addStopped(pod); // It may turn out to have failed the start.
    } else {
      removals.lost().add(pod);
    }
  }
}
