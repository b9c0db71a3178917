package dev.anole.operator.pods;

import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The pods that carry a job's name: its own, and those left by an earlier job of that name. */
public final class JobPods {
  /** Puts worker 2 before worker 10. */
  private final Map<String, ObservedPod> own =
      new TreeMap<>(
          Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

  private final Set<String> leftOver = new HashSet<>();

  public JobPods(MpiJob job, Collection<Pod> labelled) {
    for (Pod pod : labelled) {
      if (pod.hasOwnerReferenceFor(job)) {
        own.put(pod.getMetadata().getName(), new ObservedPod(pod));
      } else {
        leftOver.add(pod.getMetadata().getName());
      }
    }
  }

  public Optional<ObservedPod> named(String name) {
    return Optional.ofNullable(own.get(name));
  }

  /** Spares included. */
  public List<ObservedPod> workers() {
    return own.values().stream().filter(pod -> !pod.isLauncher() && !pod.isStore()).toList();
  }

  /** Those of every epoch. */
  public List<ObservedPod> launchers() {
    return own.values().stream().filter(ObservedPod::isLauncher).toList();
  }

  public Optional<ObservedPod> store() {
    return own.values().stream().filter(ObservedPod::isStore).findFirst();
  }

  public boolean isEmpty() {
    return own.isEmpty();
  }

  public boolean isLeftOver(String name) {
    return leftOver.contains(name);
  }
}
