package dev.anole.eclipse.monitor.timeline;

import dev.anole.client.report.Chart;
import dev.anole.client.report.Chart.Lane;
import dev.anole.client.report.Chart.Span;
import java.time.Instant;
import java.util.stream.IntStream;
import org.eclipse.swt.graphics.Rectangle;

/** Where the parts of a chart are on a canvas. The axis and the job's own strip do not scroll. */
final class Geometry {
  static final int GAP = 6;

  /** A recovery of 100 ms must show in a job of hours. */
  private static final int NARROWEST = 3;

  final Chart chart;
  final int track;
  final int left;
  final int right;
  private final int[] tops;

  Geometry(Chart chart, int textHeight, int labelWidth, int width) {
    this.chart = chart;
    track = textHeight + GAP;
    left = Math.min(labelWidth + 3 * GAP, width / 2);
    right = Math.max(left + 1, width - 2 * GAP);
    tops = new int[chart.lanes().size() + 1];
    for (int lane = 0; lane < chart.lanes().size(); lane++) {
      tops[lane + 1] = tops[lane] + chart.lanes().get(lane).tracks() * track;
    }
  }

  int headHeight() {
    return 2 * track;
  }

  int height() {
    return headHeight() + tops[tops.length - 1];
  }

  int top(int lane, int scrolled) {
    return lane == Happening.WHOLE_JOB ? track : headHeight() + tops[lane] - scrolled;
  }

  int x(Instant time) {
    return left + (int) Math.round(chart.position(time) * (right - left));
  }

  Rectangle stretch(Instant from, Instant to, int top, int height) {
    return new Rectangle(x(from), top, Math.max(NARROWEST, x(to) - x(from)), height);
  }

  Rectangle bar(Span span, int lane, int scrolled) {
    return stretch(
        span.from(), span.to(), top(lane, scrolled) + span.track() * track + 2, track - 4);
  }

  Rectangle badge(Happening happening, int scrolled) {
    int size = track - GAP;
    return new Rectangle(
        x(happening.mark().time()) - size / 2,
        top(happening.lane(), scrolled) + GAP / 2,
        size,
        size);
  }

  /** The lanes that show between the head and {@code bottom}. */
  IntStream visibleLanes(int scrolled, int bottom) {
    return IntStream.range(0, chart.lanes().size())
        .filter(lane -> tops[lane + 1] > scrolled && top(lane, scrolled) < bottom);
  }

  static String name(Lane lane) {
    return "worker " + lane.worker();
  }

  static String note(Lane lane) {
    return lane.role().isEmpty() ? lane.node() : lane.role();
  }
}
