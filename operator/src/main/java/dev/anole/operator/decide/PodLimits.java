package dev.anole.operator.decide;

import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.plan.Grant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Holds a job to {@code maxWorkers} and {@code spares}, whatever its reports say. Pods on their way
 * out must not hold up their successors, so there may be as many again of those.
 */
final class PodLimits {
  private final Map<String, Integer> room = new HashMap<>();
  private final List<ObservedPod> surplus = new ArrayList<>();
  private final long roomWithLeavers;

  PodLimits(Observation seen) {
    seen.plan().pools().forEach(pool -> room.put(pool.name(), pool.maxWorkers() + pool.spares()));
    for (Grant grant : sparesLast(seen.wanted())) {
      Optional<ObservedPod> pod = seen.podOf(grant).filter(any -> any.death().isEmpty());
      // By the pod's own label, which a report cannot change.
      if (pod.flatMap(ObservedPod::grant).filter(held -> !takeRoom(held)).isPresent()) {
        surplus.add(pod.orElseThrow());
      }
    }
    roomWithLeavers =
        2L * seen.plan().mostWorkers()
            - seen.pods().workers().stream().filter(pod -> !pod.isFinished()).count();
  }

  /** Pods that a report dropped to get others, and then listed again. */
  List<ObservedPod> surplus() {
    return surplus;
  }

  /** Those that there is room for, spares last. Call it once. */
  List<Grant> admit(List<Grant> missing) {
    List<Grant> allowed = new ArrayList<>();
    for (Grant grant : sparesLast(missing)) {
      if (allowed.size() < roomWithLeavers && takeRoom(grant)) {
        allowed.add(grant);
      }
    }
    return allowed;
  }

  private boolean takeRoom(Grant grant) {
    return room.merge(grant.pool(), -1, Integer::sum) >= 0;
  }

  private static List<Grant> sparesLast(List<Grant> grants) {
    return grants.stream().sorted(Comparator.comparing(Grant::spare)).toList();
  }
}
