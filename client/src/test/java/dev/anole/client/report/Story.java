package dev.anole.client.report;

import dev.anole.client.Specs;
import dev.anole.crds.History;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning;
import dev.anole.crds.TimelineStatus;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.Timeline.Seat;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes up a job's status, turn by turn. Times are in seconds from its start. */
final class Story {
  static final Instant START = Instant.parse("2027-01-01T10:00:00Z");

  private static final Set<String> WARNINGS = Set.of("WorkerLost", "RankLost", "Restarting");

  private final int workers;
  private final int spares;
  private final List<History.Loss> losses = new ArrayList<>();
  private Timeline timeline = Timeline.EMPTY;
  private String text = "every rank has finished";

  Story(int workers, int spares) {
    this.workers = workers;
    this.spares = spares;
  }

  /** Two ranks on each of the first workers. */
  Seat[] everyone() {
    return IntStream.range(0, workers)
        .mapToObj(at -> seat(at, 2 * at + "-" + (2 * at + 1)))
        .toArray(Seat[]::new);
  }

  static Seat seat(int worker, String ranks) {
    return new Seat(worker, "node-" + worker % 8, ranks);
  }

  static Instant at(double seconds) {
    return START.plusMillis((long) (seconds * 1000));
  }

  /** What every later message, and the job's own, says. */
  Story saying(String newText) {
    text = newText;
    return this;
  }

  Story turn(double seconds, String reason, Seat... seats) {
    return turn(seconds, reason, 0, seats);
  }

  Story turn(double seconds, String reason, int spawn, Seat... seats) {
    timeline =
        timeline.with(
            new Timeline.Turn(
                at(seconds), WARNINGS.contains(reason), reason, text, spawn, List.of(seats)));
    return this;
  }

  Story lossInHistory(double seconds, int worker) {
    losses.add(
        new History.Loss(
            "heat-worker-" + worker, "node-0", "it was deleted", false, 2, at(seconds).toString()));
    return this;
  }

  MpiJob endedAt(double seconds) {
    Map<String, Object> status = new HashMap<>();
    status.putAll(
        Map.of(
            "phase",
            "Succeeded",
            "reason",
            "Completed",
            "message",
            text,
            "exitCode",
            0,
            "epoch",
            1));
    status.putAll(Map.of("startTime", START.toString(), "completionTime", at(seconds).toString()));
    status.put("conditions", List.of());
    status.put("history", new History(1, 0, workers, losses.size(), 0, losses, text, null, null));
    status.put("provisioning", Provisioning.NOTHING_PENDING);
    status.put("timeline", TimelineStatus.of(timeline));
    MpiJob job = unseen();
    job.setStatus(new KubernetesSerialization().convertValue(status, MpiJobStatus.class));
    return job;
  }

  /** Before the operator has written a status. */
  MpiJob unseen() {
    return Specs.job(
        "heat",
        Map.of(
            "image",
            text,
            "command",
            List.of("heat", text),
            "workers",
            workers,
            "slotsPerWorker",
            2,
            "spares",
            spares));
  }
}
