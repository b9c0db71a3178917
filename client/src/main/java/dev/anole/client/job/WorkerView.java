package dev.anole.client.job;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.anole.crds.JobLabels;
import dev.anole.protocol.door.Layout;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.manager.Timeline;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One of a job's workers, past or present.
 *
 * @param node empty if that is not known
 * @param ranks such as "0-3" or "4,1.0"; of a worker that is gone, those that it last started
 */
public record WorkerView(String name, String node, String state, String ranks) {
  /**
   * In the order of their numbers. The launcher's word counts most, then the pod's, then the
   * timeline's.
   */
  public static List<WorkerView> of(JobState state, List<Pod> pods, Optional<Layout> layout) {
    Map<String, WorkerView> workers =
        new TreeMap<>(
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    String prefix = state.name() + "-worker-";
    for (Timeline.Turn turn : state.timeline().turns()) {
      for (Timeline.Seat seat : turn.seats()) {
        String ranks =
            turn.reason().equals("Spawned") ? ofSpawn(turn.spawn(), seat.ranks()) : seat.ranks();
        boolean starts =
            Set.of("Started", "Restarted", "StepStarted", "Spawned").contains(turn.reason());
        String end = turn.reason().equals("WorkerLost") ? "lost" : "ended";
        add(workers, new WorkerView(prefix + seat.worker(), seat.node(), end, starts ? ranks : ""));
      }
    }
    for (Pod pod : pods) {
      if (pod.getMetadata().getLabels().containsKey(JobLabels.NUMBER)
          && !Pods.hasEnded(pod)
          && !state.hasEnded()) {
        add(
            workers,
            new WorkerView(
                pod.getMetadata().getName(),
                requireNonNullElse(pod.getSpec().getNodeName(), ""),
                Pods.state(pod),
                ""));
      }
    }
    for (Layout.Worker worker : layout.map(Layout::workers).orElse(List.of())) {
      // A pod knows better why it has not started.
      if (!worker.state().equals("starting") || !workers.containsKey(worker.name())) {
        workers.put(
            worker.name(),
            new WorkerView(worker.name(), worker.node(), worker.state(), labels(worker.ranks())));
      }
    }
    return List.copyOf(workers.values());
  }

  /** Whether it is there, and is not on its way out. */
  public boolean isLive() {
    return Set.of("running", "ready", "spare", "fetching files").contains(state);
  }

  private static void add(Map<String, WorkerView> workers, WorkerView later) {
    workers.merge(
        later.name,
        later,
        (earlier, unused) ->
            new WorkerView(
                later.name,
                later.node.isEmpty() ? earlier.node : later.node,
                earlier.state.equals("lost") ? earlier.state : later.state,
                later.ranks.isEmpty() ? earlier.ranks : later.ranks));
  }

  private static String ofSpawn(int spawn, String ranks) {
    return ranks.isEmpty() ? "" : ranks + " of spawn " + spawn;
  }

  private static String labels(List<RankName> ranks) {
    String first =
        RankName.ranges(
            ranks.stream()
                .map(RankName::standsFor)
                .filter(rank -> rank != RankName.NOBODY)
                .sorted()
                .toList());
    Stream<String> spawned =
        ranks.stream().filter(rank -> rank.standsFor() == RankName.NOBODY).map(RankName::label);
    return Stream.concat(Stream.of(first), spawned)
        .filter(text -> !text.isEmpty())
        .collect(joining(","));
  }
}
