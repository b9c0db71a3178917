package dev.anole.eclipse.monitor;

import static java.util.stream.Collectors.joining;

import dev.anole.client.job.JobState;
import dev.anole.client.job.Pods;
import dev.anole.client.job.WorkerView;
import dev.anole.client.watch.Sight;
import dev.anole.client.watch.WatchedJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.plan.Words;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns what the watch sees into rows. A job that has not changed keeps its row. */
final class Rows {
  private static final int LONGEST_DETAILS = 300;

  private final DateTimeFormatter dates;
  private IdentityHashMap<WatchedJob, Row> known = new IdentityHashMap<>();

  Rows(ZoneId zone) {
    dates = DateTimeFormatter.ofPattern("MM-dd HH:mm", Locale.ROOT).withZone(zone);
  }

  /** Oldest first. */
  List<Row> of(Sight.Seen seen) {
    IdentityHashMap<WatchedJob, Row> earlier = known;
    known = new IdentityHashMap<>();
    List<Row> rows = new ArrayList<>();
    for (WatchedJob job : seen.jobs()) {
      Row row = earlier.get(job);
      rows.add(row != null ? row : job(new JobHandle(seen.place(), job.job()), job));
      known.put(job, rows.getLast());
    }
    return rows;
  }

  private Row job(JobHandle handle, WatchedJob watched) {
    JobState state = handle.state();
    Map<String, String> obstacles = new HashMap<>();
    watched.pods().forEach(pod -> obstacles.put(pod.getMetadata().getName(), Pods.obstacle(pod)));
    Map<String, List<RankName>> ranks = new HashMap<>();
    watched
        .layout()
        .ifPresent(
            layout -> layout.workers().forEach(worker -> ranks.put(worker.name(), worker.ranks())));
    Map<String, String> losses = new HashMap<>();
    state.losses().forEach(loss -> losses.put(loss.worker(), loss.cause()));
    List<Row> workers = new ArrayList<>();
    for (WorkerView worker : watched.workers()) {
      String why = losses.getOrDefault(worker.name(), obstacles.getOrDefault(worker.name(), ""));
      workers.add(worker(handle, worker, why, ranks.getOrDefault(worker.name(), List.of())));
    }
    return new Row(
        handle.uid(),
        handle,
        Optional.empty(),
        Set.of(),
        Icon.of(state.phase()),
        Map.of(
            Column.NAME,
            handle.name(),
            Column.STATE,
            state.phase().text(),
            Column.NODE,
            nodes(workers),
            Column.SUBMITTED,
            dates.format(Instant.parse(handle.job().getMetadata().getCreationTimestamp())),
            Column.DETAILS,
            oneLine(details(state, watched.whyNoLayout()))),
        workers);
  }

  private static String nodes(List<Row> workers) {
    List<String> nodes =
        workers.stream()
            .map(row -> row.cell(Column.NODE))
            .filter(node -> !node.isEmpty())
            .distinct()
            .toList();
    return nodes.size() > 1 ? nodes.size() + " nodes" : String.join("", nodes);
  }

  private static String details(JobState state, String whyNoRanks) {
    MpiJobStatus status = state.job().getStatus();
    List<String> parts = new ArrayList<>();
    if (!whyNoRanks.isEmpty()) {
      parts.add("ranks are not shown: " + whyNoRanks);
    }
    parts.add(state.hasEnded() ? state.message() : state.obstacle().orElse(state.message()));
    if (status != null && status.replacements() > 0) {
      parts.add(Words.count(status.replacements(), "worker") + " replaced");
    }
    if (status != null && status.restarts() > 0) {
      parts.add(Words.count(status.restarts(), "restart"));
    }
    if (state.hasEnded() && state.hasUnfetchedOutput()) {
      parts.add("output not fetched");
    }
    return String.join("; ", parts);
  }

  private static Row worker(JobHandle job, WorkerView worker, String why, List<RankName> ranks) {
    String key = job.uid() + "/" + worker.name();
    boolean lost = worker.state().equals("lost");
    String details =
        Stream.of(worker.ranks().isEmpty() ? "" : RankName.heading(worker.ranks()), why)
            .filter(part -> !part.isEmpty())
            .collect(joining("; "));
    return new Row(
        key,
        job,
        Optional.of(worker),
        ranks.stream().map(RankName::label).collect(Collectors.toSet()),
        lost ? Icon.WORKER_LOST : ranks.isEmpty() ? Icon.WORKER_IDLE : Icon.WORKER,
        Map.of(
            Column.NAME, worker.name().replace(job.name() + "-worker-", "worker "),
            Column.STATE,
                ranks.isEmpty() || !worker.state().equals("ready")
                    ? capitalised(worker.state())
                    : "Running",
            Column.NODE, worker.node(),
            Column.DETAILS, oneLine(details)),
        ranks.stream().map(rank -> rank(key, job, worker, rank)).toList());
  }

  private static Row rank(String parent, JobHandle job, WorkerView worker, RankName rank) {
    String details =
        rank.spawn() == 0
            ? ""
            : (rank.standsFor() == RankName.NOBODY ? "" : "a replacement, ")
                + "rank "
                + rank.rank()
                + " of spawn "
                + rank.spawn();
    return new Row(
        parent + "/" + rank.spawn() + "." + rank.rank(),
        job,
        Optional.of(worker),
        Set.of(rank.label()),
        Icon.RANK,
        Map.of(
            Column.NAME,
            RankName.heading(rank.label()),
            Column.STATE,
            "Running",
            Column.NODE,
            worker.node(),
            Column.DETAILS,
            details),
        List.of());
  }

  private static String capitalised(String word) {
    return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  /** A line break would make the row taller. The Properties view has all of it. */
  private static String oneLine(String text) {
    String line = text.replaceAll("[\\s\\p{Cntrl}]+", " ");
    return line.length() > LONGEST_DETAILS ? line.substring(0, LONGEST_DETAILS) + "…" : line;
  }
}
