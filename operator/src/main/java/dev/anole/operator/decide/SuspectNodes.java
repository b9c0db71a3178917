package dev.anole.operator.decide;

import dev.anole.crds.Provisioning.Suspicion;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.manager.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The nodes that may be dead although Kubernetes still schedules pods there. Each job goes by its
 * own experience, because one job's word must not steer another's pods.
 */
final class SuspectNodes {
  /** Kubernetes marks a silent node after 40 to 50 s, and then keeps pods away by itself. */
  static final Duration FORBIDDEN_FOR = Duration.ofSeconds(60);

  static final Duration REMEMBERED_FOR = Duration.ofMinutes(10);

  /** How long a kubelet has to acknowledge a pod. It doubles each time, in case it is only slow. */
  static final Duration FIRST_PATIENCE = Duration.ofSeconds(15);

  private static final int MOST_DOUBLINGS = 5;
  private static final int MOST_STORED = 20;
  private static final Pattern NODE_NAME = Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");

  private final Observation seen;
  private final Alarms alarms;
  private final List<Suspicion> own;

  SuspectNodes(Observation seen, Alarms alarms) {
    this.seen = seen;
    this.alarms = alarms;
    own = new ArrayList<>(seen.status().provisioning().suspectNodes());
    own.removeIf(suspicion -> !isWithin(REMEMBERED_FOR, suspicion));
  }

  /** The operator's own findings. The coordinator's are in its ledger. */
  List<Suspicion> toStore() {
    return List.copyOf(own.subList(Math.max(0, own.size() - MOST_STORED), own.size()));
  }

  List<String> avoided() {
    return all()
        .filter(suspicion -> isWithin(FORBIDDEN_FOR, suspicion))
        .map(Suspicion::node)
        .distinct()
        .sorted()
        .toList();
  }

  boolean hosts(ObservedPod pod) {
    return pod.node()
        .filter(node -> own.stream().anyMatch(any -> any.node().equals(node)))
        .isPresent();
  }

  void suspect(String node) {
    own.add(new Suspicion(node, seen.now().toString()));
  }

  /**
   * Why a pod that has not been heard from must be given up for another, if it must. Its node may
   * come under suspicion by this.
   */
  Optional<String> giveUp(ObservedPod pod) {
    if (pod.isUnschedulable() && pod.forbiddenNodes().stream().anyMatch(this::isAllowedAgain)) {
      // A pod's affinity cannot be changed.
      return Optional.of("it found no node, and its successor may try one that it had to avoid");
    }
    if (pod.abandonedSince()
        .filter(since -> alarms.hasCome(since.plus(FIRST_PATIENCE)))
        .isPresent()) {
      return Optional.of("its node created its container, and did not start it");
    }
    return pod.unacknowledgedSince()
        .flatMap(bound -> unacknowledged(pod.node().orElseThrow(), bound));
  }

  private Optional<String> unacknowledged(String node, Instant bound) {
    List<Instant> times =
        own.stream().filter(any -> any.node().equals(node)).map(SuspectNodes::timeOf).toList();
    long earlier = times.stream().filter(time -> time.isBefore(bound.plus(FIRST_PATIENCE))).count();
    Duration patience = FIRST_PATIENCE.multipliedBy(1L << Math.min(earlier, MOST_DOUBLINGS));
    // Before this leader's time, the API server may have been away for the kubelet too.
    if (!alarms.hasCome(Alarms.later(bound, seen.memory().since()).plus(patience))) {
      return Optional.empty();
    }
    if (earlier == times.size()) {
      suspect(node);
    }
    return Optional.of(
        "node " + node + " did not take its pod up within " + patience.toSeconds() + "s");
  }

  private boolean isAllowedAgain(String node) {
    return all()
        .filter(suspicion -> suspicion.node().equals(node) && isWithin(FORBIDDEN_FOR, suspicion))
        .allMatch(suspicion -> alarms.hasCome(timeOf(suspicion).plus(FORBIDDEN_FOR)));
  }

  private Stream<Suspicion> all() {
    return Stream.concat(
        own.stream(),
        seen.ledger().losses().stream()
            .filter(Ledger.Loss::silent)
            .map(loss -> new Suspicion(nodeOf(loss), loss.time().toString()))
            .filter(suspicion -> NODE_NAME.matcher(suspicion.node()).matches()));
  }

  /** A coordinator does not know the node of a worker that only its predecessor has heard. */
  private String nodeOf(Ledger.Loss loss) {
    return seen.pods().named(loss.worker()).flatMap(ObservedPod::node).orElse(loss.node());
  }

  /** A coordinator's clock may be far ahead, which must not bar a node for long. */
  private boolean isWithin(Duration age, Suspicion suspicion) {
    return Duration.between(timeOf(suspicion), seen.now()).abs().compareTo(age) < 0;
  }

  private static Instant timeOf(Suspicion suspicion) {
    return Instant.parse(suspicion.time());
  }
}
