package dev.anole.eclipse.launch.run;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sums up how the jobs of one launch have ended, since most may have no console. */
final class Tally {
  private static final int MOST_NAMED = 5;

  enum Outcome {
    SUCCEEDED("succeeded"),
    INCOMPLETE("succeeded, with output that has not come"),
    FAILED("failed"),
    UNSEEN("not seen to the end");

    private final String words;

    Outcome(String words) {
      this.words = words;
    }
  }

  private final int jobs;
  private final Map<Outcome, List<String>> names = new EnumMap<>(Outcome.class);
  private int ended;

  Tally(int jobs) {
    this.jobs = jobs;
  }

  /** Returns a sentence when this is the last of several. */
  synchronized Optional<String> count(String job, Outcome outcome) {
    names.computeIfAbsent(outcome, none -> new ArrayList<>()).add(job);
    if (++ended < jobs || jobs == 1) {
      return Optional.empty();
    }
    List<String> parts = new ArrayList<>();
    names.forEach((kind, all) -> parts.add(all.size() + " " + kind.words + which(kind, all)));
    return Optional.of("of the " + jobs + " jobs, " + String.join("; ", parts));
  }

  private static String which(Outcome outcome, List<String> all) {
    String named = String.join(", ", all.subList(0, Math.min(all.size(), MOST_NAMED)));
    return outcome == Outcome.SUCCEEDED
        ? ""
        : " (" + named + (all.size() > MOST_NAMED ? ", …)" : ")");
  }
}
