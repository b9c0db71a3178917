package dev.anole.protocol.door;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Ranks that stand at the same place. */
public record StackGroup(List<RankName> ranks, List<Backtrace.Frame> frames, String problem) {
  public static List<StackGroup> of(List<Backtrace> backtraces) {
    Map<StackGroup, List<RankName>> groups = new LinkedHashMap<>();
    for (Backtrace trace : backtraces) {
      groups
          .computeIfAbsent(
              new StackGroup(List.of(), trace.frames(), trace.problem()),
              place -> new ArrayList<>())
          .add(trace.rank());
    }
    return groups.entrySet().stream()
        .map(
            group ->
                new StackGroup(group.getValue(), group.getKey().frames(), group.getKey().problem()))
        .toList();
  }

  /** For people. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "ranks " + ranks.stream().map(RankName::label).collect(joining(",")) + ": " + problem);
    frames.forEach(
        frame -> lines.add("  " + frame.function() + " at " + frame.file() + ":" + frame.line()));
    return lines;
  }
}
