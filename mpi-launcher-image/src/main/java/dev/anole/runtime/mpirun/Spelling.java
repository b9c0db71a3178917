package dev.anole.runtime.mpirun;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the flag that a misspelt one was meant to be. */
final class Spelling {
  private Spelling() {}

  static Optional<String> nearest(String given, List<String> known) {
    String wanted = plain(given);
    int allowed = Math.clamp(wanted.length() / 3, 1, 4);
    return known.stream()
        .min(Comparator.comparingInt(name -> distance(wanted, plain(name))))
        .filter(name -> wanted.length() > 1 && distance(wanted, plain(name)) <= allowed);
  }

  private static String plain(String flag) {
    return flag.replace("-", "").toLowerCase(Locale.ROOT);
  }

  /** Levenshtein's. */
  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
