package dev.anole.client;

import java.util.List;
import java.util.Locale;

/** Numbers of bytes, for people. */
public final class Sizes {
  private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Sizes() {}

  public static String text(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, power), UNITS.get(power - 1));
  }
}
