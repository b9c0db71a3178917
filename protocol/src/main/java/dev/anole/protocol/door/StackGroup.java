package dev.anole.protocol.door;

import static java.util.stream.Collectors.joining;

import dev.anole.protocol.door.Backtrace.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Ranks that stand at the same place in the program, and in the same MPI call if in any.
 *
 * @param frames innermost first; see {@link StackFrames#essence}
 * @param problem why there are no frames, or empty
 */
public record StackGroup(List<RankName> ranks, List<Frame> frames, String problem) {
  private static final Comparator<RankName> RANK_ORDER =
      Comparator.comparing((RankName name) -> name.standsFor() == RankName.NOBODY)
          .thenComparingInt(RankName::standsFor)
          .thenComparingInt(RankName::spawn)
          .thenComparingInt(RankName::rank);

  private record Place(List<Frame> frames, String problem) {}

  /** The smallest group comes first, since the odd ranks out usually hold up the rest. */
  public static List<StackGroup> of(List<Backtrace> backtraces) {
    Map<Place, List<RankName>> groups = new LinkedHashMap<>();
    for (Backtrace trace :
        backtraces.stream().sorted(Comparator.comparing(Backtrace::rank, RANK_ORDER)).toList()) {
      Place place = new Place(StackFrames.essence(trace.frames()), trace.problem());
      groups.computeIfAbsent(place, unused -> new ArrayList<>()).add(trace.rank());
    }
    List<StackGroup> found = new ArrayList<>();
    groups.forEach(
        (place, ranks) ->
            found.add(new StackGroup(List.copyOf(ranks), place.frames, place.problem)));
    found.sort(
        Comparator.comparing((StackGroup group) -> group.frames.isEmpty())
            .thenComparingInt(group -> group.ranks.size()));
    return List.copyOf(found);
  }

  public static String text(List<StackGroup> groups) {
    return groups.stream().map(group -> String.join("\n", group.lines())).collect(joining("\n\n"));
  }

  /** For people: a heading, then the frames, indented. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(RankName.heading(labels()) + ": " + summary());
    frames.forEach(frame -> lines.add("  " + describe(frame)));
    return lines;
  }

  private String labels() {
    List<Integer> numbers =
        ranks.stream().map(RankName::standsFor).filter(rank -> rank != RankName.NOBODY).toList();
    Stream<String> spawned =
        ranks.stream().filter(rank -> rank.standsFor() == RankName.NOBODY).map(RankName::label);
    return Stream.concat(Stream.of(RankName.ranges(numbers)), spawned)
        .filter(label -> !label.isEmpty())
        .collect(joining(","));
  }

  private String summary() {
    if (frames.isEmpty()) {
      return problem.isEmpty() ? "no backtrace" : "no backtrace: " + problem;
    }
    Frame innermost = frames.getFirst();
    String call = StackFrames.isMpi(innermost) ? "in " + innermost.function() : "outside MPI";
    String whyNoLine =
        StackFrames.isPython(frames.getLast())
            ? "Python's own frames cannot be read"
            : "that needs a program compiled with -g";
    return frames.stream()
        .filter(StackFrames::isUsersSource)
        .findFirst()
        .map(frame -> call + " at " + frame.file() + ":" + frame.line())
        .orElse(call + " (no source line: " + whyNoLine + ")");
  }

  private static String describe(Frame frame) {
    String function = frame.function().isEmpty() ? "??" : frame.function();
    if (frame.line() > 0) {
      return function + " at " + frame.file() + ":" + frame.line();
    }
    return frame.library().isEmpty() ? function : function + " (" + frame.library() + ")";
  }
}
