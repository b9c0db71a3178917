package dev.anole.client.report;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.report.Chart.Mark;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.plan.Pool;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's lane, while the turns are gone through. */
final class Life {
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,7})-([0-9]{1,7})");

  final int worker;
  final Spans spans = new Spans();
  final List<Mark> marks = new ArrayList<>();
  String node = "";
  String role = "";

  /** The first of the workers that it has replaced in turn, or itself. */
  int origin;

  private final Instant from;
  private @Nullable Instant to;

  Life(int worker, Instant from) {
    this.worker = worker;
    this.from = from;
    origin = worker;
  }

  void end(Instant time) {
    if (to == null) {
      to = time;
      spans.end(span -> true, time);
    }
  }

  /** {@code name} is as {@link RankName#label} has it. The ranks beside it go on in a new span. */
  void loseRank(String name, Instant time) {
    String rank = name.substring(name.indexOf('.') + 1);
    spans
        .first(
            span ->
                span.hasRanks()
                    && (rank.equals(name) || name.startsWith(span.spawn() + "."))
                    && ranks(span.label()).contains(rank))
        .ifPresent(
            span -> {
              spans.end(span::equals, time);
              List<String> rest = ranks(span.label());
              rest.remove(rank);
              if (!rest.isEmpty()) {
                spans.begin(span.activity(), label(rest), span.spawn(), time);
              }
            });
  }

  Chart.Lane finish(Instant end) {
    Instant last = requireNonNullElse(to, end);
    return new Chart.Lane(worker, node, role, from, last, spans.finish(last), List.copyOf(marks));
  }

  private static List<String> ranks(String label) {
    List<String> ranks = new ArrayList<>();
    for (String part : label.split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (range.matches()) {
        IntStream.rangeClosed(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)))
            .limit(Pool.MOST_SLOTS)
            .forEach(rank -> ranks.add(Integer.toString(rank)));
      } else {
        ranks.add(part);
      }
    }
    return ranks;
  }

  private static String label(List<String> ranks) {
    return ranks.stream().allMatch(rank -> rank.matches("[0-9]{1,7}"))
        ? RankName.ranges(ranks.stream().map(Integer::valueOf).toList())
        : String.join(",", ranks);
  }
}
