package dev.anole.runtime.job;

import java.time.Duration;
import java.util.Locale;

/** Numbers as they read in a message. */
final class Words {
  private Words() {}

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** As a manifest would have it. */
  static String duration(Duration duration) {
    return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
