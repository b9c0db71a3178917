package dev.anole.runtime.agent;

import dev.anole.protocol.door.Backtrace;
import dev.anole.protocol.files.Trouble;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Answers an inquiry for the ranks' stacks, on a thread of its own. */
final class Stacks {
  private Stacks() {}

  static void take(long inquiry, Map<RankId, Integer> pids, Consumer<Event> coordinator) {
    Daemons.start(
        "stacks", () -> coordinator.accept(new Tidings.Answered(inquiry, traces(pids), "")));
  }

  private static List<Backtrace.Frame> framesOf(int pid) throws IOException {
    throw new IOException("this runtime cannot read the stack of process " + pid);
  }

  private static List<Tidings.Trace> traces(Map<RankId, Integer> pids) {
    List<Tidings.Trace> traces = new ArrayList<>();
    pids.forEach(
        (rank, pid) -> {
          try {
            traces.add(new Tidings.Trace(rank, framesOf(pid), ""));
          } catch (IOException e) {
            traces.add(new Tidings.Trace(rank, List.of(), Trouble.describe(e)));
          }
        });
    return traces;
  }
}
