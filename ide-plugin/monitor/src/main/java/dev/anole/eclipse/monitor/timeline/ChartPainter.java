package dev.anole.eclipse.monitor.timeline;

import dev.anole.client.report.Axis;
import dev.anole.client.report.Chart;
import dev.anole.client.report.Chart.Activity;
import dev.anole.client.report.Chart.Lane;
import dev.anole.client.report.Chart.Moment;
import dev.anole.client.report.Chart.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;

/** Draws a chart once. */
record ChartPainter(GC gc, Rectangle area, Geometry places, Palette colours, int scrolled) {
  void paint(List<Happening> happenings, Optional<Happening> chosen, int chosenLane) {
    gc.setAntialias(SWT.ON);
    fill(colours.background(), area);
    if (chosenLane != Happening.WHOLE_JOB) {
      gc.setClipping(lanesArea());
      fill(
          colours.rule(),
          new Rectangle(
              0,
              places.top(chosenLane, scrolled),
              area.width,
              chart().lanes().get(chosenLane).tracks() * places.track));
      gc.setClipping(area);
    }
    axis();
    legend();
    chart().periods().forEach(this::period);
    text("job", colours.text(), Geometry.GAP, places.track, places.left);
    gc.setClipping(lanesArea());
    places.visibleLanes(scrolled, area.height).forEach(this::lane);
    for (Happening happening : happenings) {
      boolean inLane = happening.lane() != Happening.WHOLE_JOB;
      gc.setClipping(inLane ? lanesArea() : area);
      badge(
          happening.mark().moment(),
          places.badge(happening, scrolled),
          chosen.equals(Optional.of(happening)));
    }
  }

  private Chart chart() {
    return places.chart;
  }

  private Rectangle lanesArea() {
    return new Rectangle(
        0, places.headHeight(), area.width, Math.max(0, area.height - places.headHeight()));
  }

  private void axis() {
    int free = 0;
    for (Duration tick : Axis.ticks(chart().length())) {
      int x = places.x(chart().start().plus(tick));
      gc.setForeground(colours.rule());
      gc.drawLine(x, Geometry.GAP, x, Math.min(area.height, places.height()));
      String label = Axis.text(tick);
      int end = x + 4 + gc.stringExtent(label).x;
      if (x >= free && end <= area.width) {
        text(label, colours.soft(), x + 4, 0, end);
        free = end + Geometry.GAP;
      }
    }
  }

  /** Below the lanes, if there is room. */
  private void legend() {
    int top = area.height - places.track;
    if (top < places.height()) {
      return;
    }
    List<String> told = new ArrayList<>();
    int x = Geometry.GAP;
    for (Activity activity : chart().activities()) {
      String name =
          switch (activity) {
            case RANKS -> "ranks";
            case SPAWNED -> "spawned ranks";
            case HOOK, SCRIPT -> "hook or script";
            case RECOVERY -> "recovery";
            case SUSPENSION -> "suspended";
            case UNRECORDED -> "not recorded";
          };
      int size = places.track / 2;
      int end = x + size + 4 + gc.stringExtent(name).x;
      if (!told.contains(name) && end <= area.width) {
        boolean period = chart().periods().stream().anyMatch(span -> span.activity() == activity);
        fill(
            period ? colours.band(activity) : colours.of(activity),
            new Rectangle(x, top + size / 2, size, size));
        text(name, colours.soft(), x + size + 4, top, end);
        told.add(name);
        x = end + 2 * Geometry.GAP;
      }
    }
  }

  private void period(Span period) {
    Rectangle band =
        places.stretch(
            period.from(),
            period.to(),
            places.track,
            Math.min(area.height, places.height()) - places.track);
    fill(colours.band(period.activity()), band);
    caption(period.text(), colours.text(), band, places.track);
  }

  private void lane(int index) {
    Lane lane = chart().lanes().get(index);
    int top = places.top(index, scrolled);
    int labelEnd = places.left - Geometry.GAP;
    text(Geometry.name(lane), colours.text(), Geometry.GAP, top, labelEnd);
    text(
        Geometry.note(lane),
        colours.soft(),
        2 * Geometry.GAP + gc.stringExtent(Geometry.name(lane)).x,
        top,
        labelEnd);
    fill(colours.idle(), places.stretch(lane.from(), lane.to(), top + places.track / 2 - 2, 4));
    for (Span span : lane.spans()) {
      Rectangle bar = places.bar(span, index, scrolled);
      gc.setBackground(colours.of(span.activity()));
      gc.fillRoundRectangle(bar.x, bar.y, bar.width - 1, bar.height, 4, 4);
      caption(span.text(), colours.onColour(), bar, bar.y - 2);
    }
  }

  /** Whole or not at all, and clear of the badges at both ends. The tooltip has it either way. */
  private void caption(String text, Color colour, Rectangle within, int top) {
    int margin = places.track / 2;
    if (gc.stringExtent(text).x + 2 * margin <= within.width) {
      text(text, colour, within.x + margin, top, within.x + within.width);
    }
  }

  private void text(String text, Color colour, int x, int top, int end) {
    String fitting = text;
    for (int kept = text.length() - 1; kept >= 0 && x + gc.stringExtent(fitting).x > end; kept--) {
      fitting = kept == 0 ? "" : text.substring(0, kept) + "…";
    }
    gc.setForeground(colour);
    gc.drawString(fitting, x, top + Geometry.GAP / 2, true);
  }

  /** Each kind has a sign of its own, so that colour is not needed to tell them apart. */
  private void badge(Moment moment, Rectangle box, boolean chosen) {
    if (!box.intersects(area)) {
      return;
    }
    int x = box.x + box.width / 2;
    int y = box.y + box.height / 2;
    int radius = moment == Moment.NEWS ? box.width / 4 : box.width / 2;
    if (chosen) {
      disc(colours.text(), x, y, radius + 3);
    }
    disc(colours.background(), x, y, radius + 1);
    disc(colours.of(moment), x, y, radius);
    int arm = Math.max(2, radius * 2 / 5);
    gc.setForeground(colours.onColour());
    gc.setLineWidth(2);
    switch (moment) {
      case WORKER_LOST, RANK_LOST -> {
        gc.drawLine(x - arm, y - arm, x + arm, y + arm);
        gc.drawLine(x - arm, y + arm, x + arm, y - arm);
      }
      case RECOVERED ->
          gc.drawPolyline(new int[] {x - arm - 1, y, x - 1, y + arm, x + arm + 1, y - arm});
      case WARNING -> {
        gc.drawLine(x, y - arm - 2, x, y + 1);
        gc.drawLine(x, y + arm, x, y + arm + 2);
      }
      case NEWS -> {}
    }
    gc.setLineWidth(0);
  }

  private void disc(Color colour, int x, int y, int radius) {
    gc.setBackground(colour);
    gc.fillOval(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  private void fill(Color colour, Rectangle box) {
    gc.setBackground(colour);
    gc.fillRectangle(box);
  }
}
