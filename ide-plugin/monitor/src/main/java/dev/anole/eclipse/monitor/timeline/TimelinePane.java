package dev.anole.eclipse.monitor.timeline;

import dev.anole.client.job.JobState;
import dev.anole.client.report.Axis;
import dev.anole.client.report.Chart;
import dev.anole.client.report.Chart.Lane;
import dev.anole.client.report.Chart.Span;
import dev.anole.crds.MpiJob;
import dev.anole.eclipse.core.Tasks;
import dev.anole.protocol.plan.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ScrollBar;
import org.jspecify.annotations.Nullable;

/**
 * One job's life as it happens: a lane for each worker, and below them the words for one event.
 * Left and Right walk through the events.
 */
public final class TimelinePane {
  private static final int REDRAW_MILLIS = 500;

  /** More than this many different labels would only take long to measure. */
  private static final int MEASURED_LANES = 40;

  private final Control themed;
  private final Canvas canvas;
  private final ScrollBar scroll;
  private final Label caption;
  private final Runnable tick = this::redraw;
  private Optional<MpiJob> job = Optional.empty();
  private Optional<String> worker = Optional.empty();
  private Optional<Instant> frozenAt = Optional.empty();
  private @Nullable Geometry places;
  private List<Happening> happenings = List.of();

  /** Empty until the user picks one; the latest then has the word. */
  private Optional<Happening> picked = Optional.empty();

  /** It takes its colours from {@code themed}, since themes do not know a canvas. */
  public TimelinePane(Composite parent, Control themed) {
    this.themed = themed;
    Composite pane = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(pane);
    canvas = new Canvas(pane, SWT.V_SCROLL | SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(canvas);
    scroll = canvas.getVerticalBar();
    caption = new Label(pane, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .indent(Geometry.GAP, 3)
        .hint(100, new PixelConverter(caption).convertHeightInCharsToPixels(2) + 3)
        .applyTo(caption);
    canvas.addPaintListener(event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> redraw());
    canvas.addListener(SWT.KeyDown, event -> press(event.keyCode));
    canvas.addListener(
        SWT.MouseMove,
        event ->
            canvas.setToolTipText(LegacyActionTools.escapeMnemonics(describe(event.x, event.y))));
    canvas.addListener(SWT.MouseDown, event -> pick(at(event.x, event.y)));
    canvas.addListener(SWT.FocusIn, event -> canvas.redraw());
    canvas.addListener(SWT.FocusOut, event -> canvas.redraw());
    canvas.addTraverseListener(
        event ->
            event.doit =
                event.detail != SWT.TRAVERSE_ARROW_NEXT
                    && event.detail != SWT.TRAVERSE_ARROW_PREVIOUS);
    scroll.addListener(SWT.Selection, event -> canvas.redraw());
    canvas
        .getAccessible()
        .addAccessibleListener(
            AccessibleListener.getNameAdapter(
                event -> event.result = "Timeline. " + caption.getText()));
  }

  /** {@code chosenWorker} is the name of one whose lane should stand out. */
  public void show(Optional<MpiJob> chosenJob, Optional<String> chosenWorker) {
    if (!uid(chosenJob).equals(uid(job))) {
      picked = Optional.empty();
      happenings = List.of();
      scroll.setSelection(0);
    }
    boolean anotherWorker = !chosenWorker.equals(worker);
    Optional<Happening> lastLoss = lastLoss();
    job = chosenJob;
    worker = chosenWorker;
    redraw();
    if (anotherWorker && worker.isPresent()) {
      reveal(chosenLane());
    } else if (picked.isEmpty() && !lastLoss().equals(lastLoss)) {
      lastLoss().ifPresent(loss -> reveal(loss.lane()));
    }
  }

  /** While the cluster is out of reach, nobody knows that the workers live on. */
  public void freezeAt(Optional<Instant> time) {
    frozenAt = time;
  }

  private static Optional<String> uid(Optional<MpiJob> job) {
    return job.map(known -> known.getMetadata().getUid());
  }

  private Optional<Happening> lastLoss() {
    return happenings.reversed().stream().filter(Happening::isLoss).findFirst();
  }

  private void redraw() {
    if (canvas.isDisposed()) {
      return;
    }
    Optional<Chart> chart =
        job.filter(known -> known.decodingProblem().isEmpty())
            .map(known -> Chart.of(known, frozenAt.orElseGet(Instant::now)))
            .filter(drawn -> !drawn.lanes().isEmpty());
    places = chart.map(this::measure).orElse(null);
    happenings = chart.map(Happening::of).orElse(List.of());
    int visible = canvas.getClientArea().height;
    int whole = places == null ? 0 : places.height();
    scroll.setValues(
        scroll.getSelection(),
        0,
        Math.max(1, whole),
        Math.max(1, visible),
        places == null ? 1 : places.track,
        Math.max(1, visible / 2));
    scroll.setVisible(whole > visible);
    tell();
    canvas.redraw();
    boolean goesOn = job.filter(known -> !new JobState(known).hasEnded()).isPresent();
    canvas.getDisplay().timerExec(goesOn ? REDRAW_MILLIS : -1, tick);
  }

  private Geometry measure(Chart chart) {
    GC gc = new GC(canvas);
    try {
      int widest =
          chart.lanes().stream()
              .map(lane -> Geometry.name(lane) + Geometry.note(lane))
              .sorted(Comparator.comparingInt(String::length).reversed())
              .limit(MEASURED_LANES)
              .mapToInt(label -> gc.stringExtent(label).x)
              .max()
              .orElse(0);
      return new Geometry(
          chart, gc.stringExtent("0").y, widest + Geometry.GAP, canvas.getClientArea().width);
    } finally {
      gc.dispose();
    }
  }

  private void tell() {
    Geometry drawn = places;
    Optional<Happening> told = picked.or(() -> happenings.reversed().stream().findFirst());
    String text =
        drawn != null && told.isPresent()
            ? told.get().text(drawn.chart)
            : job.map(known -> Tasks.sentence(new JobState(known).message())).orElse("");
    if (drawn != null && drawn.chart.hiddenWorkers() > 0) {
      text +=
          "\n"
              + Words.count(drawn.chart.hiddenWorkers(), "more worker")
              + " without a lane; a worker gets one when it is lost.";
    }
    if (!LegacyActionTools.escapeMnemonics(text).equals(caption.getText())) {
      caption.setText(LegacyActionTools.escapeMnemonics(text));
      caption.setToolTipText(caption.getText());
    }
  }

  private void paint(GC gc) {
    Palette colours = new Palette(themed.getBackground(), themed.getForeground());
    Rectangle area = canvas.getClientArea();
    if (places != null) {
      new ChartPainter(gc, area, places, colours, scroll.getSelection())
          .paint(happenings, picked, chosenLane());
    } else {
      gc.setBackground(colours.background());
      gc.fillRectangle(area);
      gc.setForeground(colours.soft());
      gc.drawString(
          job.isEmpty() ? "Select a job to see its timeline." : "This job has no workers to show.",
          2 * Geometry.GAP,
          Geometry.GAP,
          true);
    }
    if (canvas.isFocusControl()) {
      gc.setClipping(area);
      gc.drawFocus(0, 0, area.width, area.height);
    }
  }

  private int chosenLane() {
    List<Lane> lanes = places == null ? List.of() : places.chart.lanes();
    return IntStream.range(0, lanes.size())
        .filter(
            lane ->
                worker.filter(name -> name.endsWith("-" + lanes.get(lane).worker())).isPresent())
        .findFirst()
        .orElse(Happening.WHOLE_JOB);
  }

  private void press(int key) {
    int current = picked.map(happenings::indexOf).orElse(happenings.size());
    switch (key) {
      case SWT.ARROW_LEFT -> pick(happenings.stream().skip(Math.max(0, current - 1)).findFirst());
      case SWT.ARROW_RIGHT -> pick(happenings.stream().skip(current + 1).findFirst());
      case SWT.ARROW_UP -> scrollBy(-scroll.getIncrement());
      case SWT.ARROW_DOWN -> scrollBy(scroll.getIncrement());
      case SWT.PAGE_UP -> scrollBy(-scroll.getPageIncrement());
      case SWT.PAGE_DOWN -> scrollBy(scroll.getPageIncrement());
      default -> {}
    }
  }

  private void pick(Optional<Happening> happening) {
    picked = happening;
    happening.ifPresent(chosen -> reveal(chosen.lane()));
    tell();
    canvas.redraw();
  }

  /** With the lane below it, where a replacement goes. */
  private void reveal(int lane) {
    if (places != null && lane != Happening.WHOLE_JOB) {
      int top = places.top(lane, scroll.getSelection());
      int beyond = top + 2 * places.track - canvas.getClientArea().height;
      scrollBy(Math.min(top - places.headHeight(), Math.max(0, beyond)));
    }
  }

  private void scrollBy(int pixels) {
    scroll.setSelection(Math.max(0, scroll.getSelection() + pixels));
    canvas.redraw();
  }

  private Optional<Happening> at(int x, int y) {
    Geometry drawn = places;
    return drawn == null
        ? Optional.empty()
        : happenings.reversed().stream()
            .filter(
                happening -> (happening.lane() == Happening.WHOLE_JOB) == (y < drawn.headHeight()))
            .filter(happening -> drawn.badge(happening, scroll.getSelection()).contains(x, y))
            .findFirst();
  }

  private String describe(int x, int y) {
    Geometry drawn = places;
    if (drawn == null) {
      return "";
    }
    int scrolled = scroll.getSelection();
    Stream<Span> bars =
        y < drawn.headHeight()
            ? Stream.empty()
            : drawn
                .visibleLanes(scrolled, y + 1)
                .boxed()
                .flatMap(
                    lane ->
                        drawn.chart.lanes().get(lane).spans().stream()
                            .filter(span -> drawn.bar(span, lane, scrolled).contains(x, y)));
    Stream<Span> periods =
        drawn.chart.periods().stream()
            .filter(
                span -> drawn.stretch(span.from(), span.to(), 0, drawn.height()).contains(x, y));
    return at(x, y)
        .map(happening -> happening.text(drawn.chart))
        .or(
            () ->
                Stream.concat(bars, periods)
                    .findFirst()
                    .map(
                        span ->
                            span.text()
                                + ", for "
                                + Axis.text(Duration.between(span.from(), span.to()))))
        .orElse("");
  }
}
