package dev.anole.crds.formats;

import java.util.Collection;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one was meant to be. */
public final class Nearest {
  private Nearest() {}

  /** The closest of {@code names}, whatever its letter case, or null if none is close. */
  public static @Nullable String to(String given, Collection<String> names) {
    String wanted = given.toLowerCase(Locale.ROOT);
    int allowed = Math.clamp(wanted.length() / 3, 1, 5);
    String nearest = null;
    int least = Integer.MAX_VALUE;
    for (String name : names) {
      String candidate = name.toLowerCase(Locale.ROOT);
      int distance = new DamerauLevenshteinDistance(allowed).apply(wanted, candidate);
      if (distance < 0 && wanted.length() > 3 && candidate.contains(wanted)) {
        distance = allowed + 1; // Such as "slots" for "slotsPerWorker".
      }
      if (distance >= 0 && distance < least) {
        least = distance;
        nearest = name;
      }
    }
    return nearest;
  }
}
