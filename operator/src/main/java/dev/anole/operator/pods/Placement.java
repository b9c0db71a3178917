package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElseGet;

import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelector;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds to a pod's own affinity. */
public final class Placement {
  /** Tells Anole's rule from the template's. */
  static final String FORBIDDEN_NODES = MpiJob.GROUP + "/forbidden-nodes";

  private static final int HIGHEST_WEIGHT = 100;

  private Placement() {}

  /**
   * Changes the pod, and returns it. Karpenter adds no node for a pod with such a rule, be it only
   * a preference, so none may keep one for long.
   */
  public static Pod avoiding(List<String> avoided, Pod pod) {
    // The kubelet would refuse a pod that both names its node and rules it out.
    if (avoided.isEmpty() || new ObservedPod(pod).node().isPresent()) {
      return pod;
    }
    Affinity affinity = new AffinityBuilder(pod.getSpec().getAffinity()).build();
    NodeAffinity nodes = requireNonNullElseGet(affinity.getNodeAffinity(), NodeAffinity::new);

    NodeSelector required =
        requireNonNullElseGet(
            nodes.getRequiredDuringSchedulingIgnoredDuringExecution(),
            () -> new NodeSelector(List.of(new NodeSelectorTerm())));
    // Terms are alternatives, so each needs the rule.
    required.getNodeSelectorTerms().forEach(term -> exclude(avoided, term));
    nodes.setRequiredDuringSchedulingIgnoredDuringExecution(required);
    pod.getMetadata().getAnnotations().put(FORBIDDEN_NODES, String.join(",", avoided));

    affinity.setNodeAffinity(nodes);
    pod.getSpec().setAffinity(affinity);
    return pod;
  }

  /** A spare is of most use on a node whose loss costs the job nothing else. */
  static Affinity apartFromItsJob(@Nullable Affinity own, String job) {
    return new AffinityBuilder(own)
        .editOrNewPodAntiAffinity()
        .addNewPreferredDuringSchedulingIgnoredDuringExecution()
        .withWeight(HIGHEST_WEIGHT)
        .withNewPodAffinityTerm()
        .withTopologyKey("kubernetes.io/hostname")
        .withNewLabelSelector()
        .addToMatchLabels(JobLabels.JOB, job)
        .endLabelSelector()
        .endPodAffinityTerm()
        .endPreferredDuringSchedulingIgnoredDuringExecution()
        .endPodAntiAffinity()
        .build();
  }

  /** A requirement on a field takes exactly one value. */
  private static void exclude(List<String> nodes, NodeSelectorTerm term) {
    nodes.forEach(
        node ->
            term.getMatchFields()
                .add(new NodeSelectorRequirement("metadata.name", "NotIn", List.of(node))));
  }
}
