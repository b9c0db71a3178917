package dev.anole.client.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.anole.client.Problem;
import dev.anole.client.job.JobState;
import dev.anole.client.report.Chart.Activity;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.Timeline.Turn;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One HTML page about a job. It has no scripts, and loads nothing. */
public final class ReportPage {
  /** With more lanes, they are drawn thinner. */
  private static final int MOST_ROOMY_LANES = 16;

  /** A tick's text would run over the edge beyond this position. */
  private static final double LAST_LABELLED_TICK = 0.95;

  private final MpiJob job;
  private final JobState state;
  private final Chart chart;
  private final Instant now;
  private final DateTimeFormatter dates;
  private final DateTimeFormatter clock;

  private ReportPage(MpiJob job, Instant now, ZoneId zone) {
    this.job = job;
    this.now = now;
    state = new JobState(job);
    chart = Chart.of(job, now);
    dates = JobFacts.DATES.withZone(zone);
    String day = chart.length().toDays() > 0 ? "MM-dd " : "";
    clock = DateTimeFormatter.ofPattern(day + "HH:mm:ss.SSS", Locale.ROOT).withZone(zone);
  }

  /** The page as of {@code now}, with times in {@code zone}. */
  public static String of(MpiJob job, Instant now, ZoneId zone) {
    if (job.decodingProblem().isPresent()) {
      throw Problem.failed(job.decodingProblem().get());
    }
    StringWriter page = new StringWriter();
    try (Reader template =
        new InputStreamReader(
            requireNonNull(ReportPage.class.getResourceAsStream("report.html")), UTF_8)) {
      // Mustache escapes every value, and the template never asks it not to.
      new DefaultMustacheFactory()
          .compile(template, "report")
          .execute(page, new ReportPage(job, now, zone).view());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return page.toString();
  }

  private Map<String, Object> view() {
    Map<String, Object> view = new HashMap<>();
    view.put("name", state.name());
    view.put("namespace", requireNonNullElse(job.getMetadata().getNamespace(), ""));
    view.put("phase", state.phase().name().charAt(0) + css(state.phase()).substring(1));
    view.put("phaseClass", css(state.phase()));
    view.put("summary", state.message());
    JobFacts facts = new JobFacts(job, chart, dates.getZone());
    view.put("figures", pairs(facts.figures()));
    view.put("facts", pairs(facts.facts()));
    view.put("made", dates.format(now));
    view.put("drawn", !chart.lanes().isEmpty());
    view.put("dense", chart.lanes().size() > MOST_ROOMY_LANES);
    view.put("hidden", chart.hiddenWorkers() == 0 ? "" : Integer.toString(chart.hiddenWorkers()));
    view.put("ticks", ticks());
    view.put("periods", chart.periods().stream().map(this::span).toList());
    view.put("marks", chart.marks().stream().map(this::mark).toList());
    view.put("lanes", chart.lanes().stream().map(this::lane).toList());
    view.put("legend", legend());
    List<Map<String, Object>> turns = turns();
    view.put("turns", turns);
    view.put("eventful", !turns.isEmpty());
    return view;
  }

  private List<Map<String, Object>> ticks() {
    List<Map<String, Object>> ticks = new ArrayList<>();
    for (Duration tick : Axis.ticks(chart.length())) {
      double position = chart.position(chart.start().plus(tick));
      ticks.add(
          Map.of(
              "left",
              percent(position),
              "text",
              position > LAST_LABELLED_TICK ? "" : Axis.text(tick)));
    }
    return ticks;
  }

  private Map<String, Object> lane(Chart.Lane lane) {
    return Map.of(
        "worker", lane.worker(),
        "node", lane.node(),
        "role", lane.role(),
        "tracks", lane.tracks(),
        "left", percent(chart.position(lane.from())),
        "width", width(lane.from(), lane.to()),
        "spans", lane.spans().stream().map(this::span).toList(),
        "marks", lane.marks().stream().map(this::mark).toList());
  }

  private Map<String, Object> span(Chart.Span span) {
    String text = span.text();
    return Map.of(
        "kind", css(span.activity()),
        "text", text,
        "detail",
            "%s: %s from %s"
                .formatted(
                    text,
                    Axis.text(Duration.between(span.from(), span.to())),
                    clock.format(span.from())),
        "track", span.track(),
        "left", percent(chart.position(span.from())),
        "width", width(span.from(), span.to()));
  }

  private Map<String, Object> mark(Chart.Mark mark) {
    return Map.of(
        "kind", css(mark.moment()),
        "detail", clock.format(mark.time()) + " " + mark.message(),
        "left", percent(chart.position(mark.time())));
  }

  /** The kinds of span and mark that the chart has. */
  private Set<String> kinds() {
    Set<String> kinds = new HashSet<>();
    chart.activities().stream()
        .map(activity -> activity == Activity.SCRIPT ? Activity.HOOK : activity)
        .forEach(activity -> kinds.add(css(activity)));
    Stream.concat(
            chart.marks().stream(), chart.lanes().stream().flatMap(lane -> lane.marks().stream()))
        .forEach(mark -> kinds.add(css(mark.moment())));
    return kinds;
  }

  private Map<String, Boolean> legend() {
    return kinds().stream().collect(Collectors.toMap(kind -> "has-" + kind, kind -> true));
  }

  private List<Map<String, Object>> turns() {
    Timeline timeline = state.timeline();
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Turn turn : ChartBuilder.turnsOf(job)) {
      rows.add(row(turn.time(), turn.warning(), turn.reason(), turn.message()));
      if (timeline.omitted() > 0 && timeline.turns().indexOf(turn) == Timeline.FIRST_TURNS - 1) {
        rows.add(Map.of("omitted", timeline.omitted()));
      }
    }
    MpiJobStatus status = job.getStatus();
    if (status != null && status.reason() != null) {
      rows.add(
          row(chart.end(), state.phase() == JobPhase.FAILED, status.reason(), status.message()));
    }
    return rows;
  }

  private Map<String, Object> row(Instant time, boolean warning, String reason, String message) {
    return Map.of(
        "time", clock.format(time),
        "after", Axis.text(Duration.between(chart.start(), time)),
        "warning", warning,
        "reason", reason,
        "message", message);
  }

  private String width(Instant from, Instant to) {
    return percent(Math.max(0, chart.position(to) - chart.position(from)));
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.3f%%", share * 100);
  }

  private static List<Map<String, String>> pairs(List<JobFacts.Fact> facts) {
    return facts.stream().map(fact -> Map.of("term", fact.term(), "value", fact.value())).toList();
  }

  private static String css(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
