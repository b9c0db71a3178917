package dev.anole.e2e.chaos;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a soak has done, and how the jobs came through. */
final class Score {
  private final Map<Kind, Integer> hits = new EnumMap<>(Kind.class);
  private final Map<Kind, Integer> hitsInRecovery = new EnumMap<>(Kind.class);
  private final Map<String, Integer> reasons = new TreeMap<>();
  private int heals;
  private int fallbacks;
  private int restarts;

  synchronized void hit(Kind kind, boolean inRecovery) {
    hits.merge(kind, 1, Integer::sum);
    hitsInRecovery.merge(kind, inRecovery ? 1 : 0, Integer::sum);
  }

  synchronized void healed() {
    heals++;
  }

  synchronized void restarted(int times, boolean insteadOfHealing) {
    int fallback = insteadOfHealing ? 1 : 0;
    fallbacks += fallback;
    restarts += times - fallback;
  }

  synchronized void restartedBecause(List<String> more) {
    more.forEach(reason -> reasons.merge(reason, 1, Integer::sum));
  }

  synchronized int faults() {
    return total(hits);
  }

  synchronized List<String> report() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%-32s %5s %s"
            .formatted("fault", "hits", "of these, on a job whose status said Recovering"));
    for (Kind kind : Kind.values()) {
      lines.add(
          "%-32s %5d %5d"
              .formatted(
                  kind.label(), hits.getOrDefault(kind, 0), hitsInRecovery.getOrDefault(kind, 0)));
    }
    lines.add("%-32s %5d %5d".formatted("all", faults(), total(hitsInRecovery)));
    lines.add("%-32s %5d".formatted("heals", heals));
    lines.add("%-32s %5d".formatted("heals that fell back to restart", fallbacks));
    lines.add("%-32s %5d".formatted("other restarts", restarts));
    reasons.forEach(
        (reason, count) -> lines.add("a Spawn job restarted %d x: %s".formatted(count, reason)));
    return lines;
  }

  private static int total(Map<Kind, Integer> counts) {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }
}
