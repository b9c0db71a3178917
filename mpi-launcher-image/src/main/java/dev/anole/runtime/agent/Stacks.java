package dev.anole.runtime.agent;

import dev.anole.protocol.files.Trouble;
import dev.anole.runtime.debug.Backtraces;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Gatherers;

/** Answers an inquiry for the ranks' stacks, on a thread of its own. */
final class Stacks {
  private Stacks() {}

  static void take(long inquiry, Map<RankId, Integer> pids, Consumer<Event> coordinator) {
    Daemons.start(
        "stacks", () -> coordinator.accept(new Tidings.Answered(inquiry, traces(pids), "")));
  }

  private static List<Tidings.Trace> traces(Map<RankId, Integer> pids) {
    return pids.entrySet().stream()
        .gather(
            Gatherers.mapConcurrent(
                Backtraces.atOnce(), rank -> trace(rank.getKey(), rank.getValue())))
        .toList();
  }

  private static Tidings.Trace trace(RankId rank, int pid) {
    try {
      return new Tidings.Trace(rank, Backtraces.of(pid), "");
    } catch (IOException e) {
      return new Tidings.Trace(rank, List.of(), Trouble.describe(e));
    }
  }
}
