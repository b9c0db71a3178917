package dev.anole.runtime.job;

import dev.anole.runtime.message.Event;
import dev.anole.runtime.model.RankId;
import java.util.HashMap;
import java.util.Map;

/** Spots a rank that spins in Open MPI after a loss has hit the making of a communicator. */
final class ErrorFlood {
  /** Open MPI prints this once for each failed non-blocking collective, and then tries it again. */
  private static final String MESSAGE = "NBC_Progress: an error";

  /** Far more than a program has such collectives under way. */
  private static final int FLOOD = 1000;

  private static final long WINDOW_MILLIS = 10_000;

  private final Map<RankId, Integer> counts = new HashMap<>();
  private long windowStart;

  /** Returns whether this output completes a flood. */
  boolean shows(Event.Output output, long now) {

    if (now - windowStart > WINDOW_MILLIS) {
      windowStart = now;
      counts.clear();
    }
    int errors = (int) output.text().text().lines().filter(line -> line.contains(MESSAGE)).count();
    return errors > 0 && counts.merge(output.rank(), errors, Integer::sum) >= FLOOD;
  }
}
