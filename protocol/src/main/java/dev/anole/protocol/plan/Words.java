package dev.anole.protocol.plan;

import java.time.Duration;
import java.util.Locale;

/** Numbers as they read in a message. */
public final class Words {
  private Words() {}

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** As a manifest would have it. */
  public static String duration(Duration duration) {
    return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
