package dev.anole.eclipse.monitor.timeline;

import dev.anole.client.report.Axis;
import dev.anole.client.report.Chart;
import dev.anole.client.report.Chart.Mark;
import dev.anole.client.report.Chart.Moment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A mark of a chart, with where it is drawn.
 *
 * @param lane its index among the chart's lanes, or {@link #WHOLE_JOB}
 */
record Happening(Mark mark, int lane) {
  static final int WHOLE_JOB = -1;

  /** In the order of their times. */
  static List<Happening> of(Chart chart) {
    List<Happening> all = new ArrayList<>();
    for (int lane = 0; lane < chart.lanes().size(); lane++) {
      for (Mark mark : chart.lanes().get(lane).marks()) {
        all.add(new Happening(mark, lane));
      }
    }
    chart.marks().forEach(mark -> all.add(new Happening(mark, WHOLE_JOB)));
    all.sort(Comparator.comparing(happening -> happening.mark.time()));
    return all;
  }

  boolean isLoss() {
    return mark.moment() == Moment.WORKER_LOST || mark.moment() == Moment.RANK_LOST;
  }

  String text(Chart chart) {
    return "After "
        + Axis.text(Duration.between(chart.start(), mark.time()))
        + ": "
        + mark.message();
  }
}
