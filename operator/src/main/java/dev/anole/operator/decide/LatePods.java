package dev.anole.operator.decide;

import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Names a pod that is slow to start with no error, as in a long pull or a long init container. */
record LatePods(Observation seen, Alarms alarms) {
  /** Most pods start well within this time. */
  static final Duration PATIENCE = Duration.ofSeconds(15);

  Optional<Obstacle> obstacle() {
    Stream<ObservedPod> workers =
        seen.wanted().stream()
            .filter(grant -> !grant.joined() && !grant.spare())
            .flatMap(grant -> seen.podOf(grant).stream());
    List<ObservedPod> late =
        Stream.concat(seen.launcher().stream(), workers).filter(this::isLate).toList();
    String others = late.size() > 1 ? ", nor have " + (late.size() - 1) + " more" : "";
    return late.stream()
        .findFirst()
        .map(
            pod ->
                new Obstacle(
                    false,
                    "PodLate",
                    "pod %s has not started yet%s; see its Events"
                        .formatted(pod.nameAndNode(), others)));
  }

  private boolean isLate(ObservedPod pod) {
    return !pod.terminating()
        && pod.pendingSince().filter(since -> alarms.hasCome(since.plus(PATIENCE))).isPresent();
  }
}
