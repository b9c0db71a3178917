package dev.anole.client.report;

import dev.anole.crds.MpiJob;
import dev.anole.protocol.door.RankName;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A job's life as lanes and spans, for whatever draws it.
 *
 * @param lanes by worker number, but with a replacement below the worker that it stands for
 * @param periods those that concern the whole job, such as a recovery
 * @param marks the turns that concern no single worker
 * @param hiddenWorkers how many of the first workers the job's status says nothing about
 */
public record Chart(
    Instant start,
    Instant end,
    List<Lane> lanes,
    List<Span> periods,
    List<Mark> marks,
    int hiddenWorkers) {

  /** What a span stands for. */
  public enum Activity {
    RANKS,
    SPAWNED,
    HOOK,
    SCRIPT,
    RECOVERY,
    SUSPENSION,
    /** The status has dropped the turns of this time. */
    UNRECORDED
  }

  /** What a mark stands for. */
  public enum Moment {
    WORKER_LOST,
    RANK_LOST,
    RECOVERED,
    WARNING,
    NEWS
  }

  /**
   * One worker.
   *
   * @param node empty if that is not known
   * @param role such as "spare" or "replaces 2"; or empty
   */
  public record Lane(
      int worker,
      String node,
      String role,
      Instant from,
      Instant to,
      List<Span> spans,
      List<Mark> marks) {
    /** How many spans it has at once, at the most, and at least one. */
    public int tracks() {
      return spans.stream().mapToInt(Span::track).max().orElse(0) + 1;
    }
  }

  /** Spans of a lane that overlap have different tracks, counted from 0. */
  public record Span(Activity activity, String label, Instant from, Instant to, int track) {
    /** Such as "ranks 0-3" or "pre hook". */
    public String text() {
      boolean ranks = activity == Activity.RANKS || activity == Activity.SPAWNED;
      return ranks ? RankName.heading(label) : label;
    }
  }

  public record Mark(Moment moment, Instant time, String message) {}

  /** A job that has not ended is drawn up to {@code now}. */
  public static Chart of(MpiJob job, Instant now) {
    return new ChartBuilder(job, now).build();
  }

  /** The kinds of span that it has. */
  public Set<Activity> activities() {
    return Stream.concat(periods.stream(), lanes.stream().flatMap(lane -> lane.spans().stream()))
        .map(Span::activity)
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(Activity.class)));
  }

  public Duration length() {
    return Duration.between(start, end);
  }

  /** Where a time lies, from 0 at the start to 1 at the end. */
  public double position(Instant time) {
    double whole = (double) Math.max(1, length().toMillis());
    return Math.clamp((double) Duration.between(start, time).toMillis() / whole, 0, 1);
  }
}
