package dev.anole.crds.formats.jdl;

import dev.anole.crds.JobLabels;
import dev.anole.crds.Site;
import dev.anole.crds.formats.Match;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelector;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAntiAffinity;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PreferredSchedulingTerm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the scheduler what came of the matchmaking, and which workers must be on different hosts.
 */
final class Affinities {
  private static final String HOST = "kubernetes.io/hostname";
  private static final int HIGHEST_WEIGHT = 100;

  private Affinities() {}

  /** Null if there is nothing to tell. */
  static @Nullable PodTemplateSpec template(
      String job, Slots slots, int ranks, Matchmaker.Outcome outcome) {
    Affinity affinity = new Affinity();
    List<PreferredSchedulingTerm> preferences = preferences(outcome.chosen(), ranks);
    if (outcome.confined() || !preferences.isEmpty()) {
      NodeSelector required =
          outcome.confined() ? new NodeSelector(List.of(oneOf(outcome.nodes()))) : null;
      affinity.setNodeAffinity(new NodeAffinity(preferences, required));
    }
    if (slots.wholeNodes()) {
      affinity.setPodAntiAffinity(awayFrom(Map.of(JobLabels.ROLE, JobLabels.WORKER)));
    } else if (slots.hosts().filter(hosts -> hosts.value() > 1).isPresent()) {
      affinity.setPodAntiAffinity(
          awayFrom(new TreeMap<>(Map.of(JobLabels.ROLE, JobLabels.WORKER, JobLabels.JOB, job))));
    }
    if (affinity.getNodeAffinity() == null && affinity.getPodAntiAffinity() == null) {
      return null;
    }
    PodSpec pod = new PodSpec();
    pod.setAffinity(affinity);
    return new PodTemplateSpec(null, pod);
  }

  /** Only the order of Rank means anything. The lowest gets no weight. */
  private static List<PreferredSchedulingTerm> preferences(List<Match> bestFirst, int ranks) {
    Map<Optional<Double>, List<Site.Node>> byRank = new LinkedHashMap<>();
    for (Match match : bestFirst) {
      if (match.node() != null) {
        byRank
            .computeIfAbsent(Optional.ofNullable(match.rank()), rank -> new ArrayList<>())
            .add(match.node());
      }
    }
    List<List<Site.Node>> tiers = new ArrayList<>(byRank.values());
    // Workers request no CPUs, so the scheduler would put them all on a single best node.
    while (tiers.size() > 1 && tiers.getFirst().stream().mapToLong(Glue::cores).sum() < ranks) {
      tiers.getFirst().addAll(tiers.remove(1));
    }
    int preferred = Math.min(tiers.size() - 1, HIGHEST_WEIGHT);
    return IntStream.range(0, preferred)
        .mapToObj(
            tier ->
                new PreferredSchedulingTerm(
                    oneOf(tiers.get(tier)), HIGHEST_WEIGHT * (preferred - tier) / preferred))
        .toList();
  }

  private static NodeSelectorTerm oneOf(List<Site.Node> nodes) {
    List<String> hosts =
        nodes.stream().map(node -> node.labels().getOrDefault(HOST, node.name())).toList();
    return new NodeSelectorTerm(List.of(new NodeSelectorRequirement(HOST, "In", hosts)), List.of());
  }

  private static PodAntiAffinity awayFrom(Map<String, String> labels) {
    PodAffinityTerm term = new PodAffinityTerm();
    term.setLabelSelector(new LabelSelector(List.of(), labels));
    term.setTopologyKey(HOST);
    return new PodAntiAffinity(List.of(), List.of(term));
  }
}
