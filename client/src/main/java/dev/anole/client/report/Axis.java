package dev.anole.client.report;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Round times along a chart, and how lengths of time are written. */
public final class Axis {
  private static final int MOST_TICKS = 8;
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final List<Long> STEP_SECONDS =
      List.of(
          1L, 2L, 5L, 10L, 15L, 30L, 60L, 120L, 300L, 600L, 900L, 1800L, 3600L, 7200L, 10800L,
          21600L, 43200L);

  private Axis() {}

  /** From zero up to {@code length}. */
  public static List<Duration> ticks(Duration length) {
    long millis = length.toMillis();
    long step =
        Stream.concat(
                Stream.of(100L, 200L, 500L), STEP_SECONDS.stream().map(seconds -> seconds * 1000))
            .filter(candidate -> millis / candidate < MOST_TICKS)
            .findFirst()
            .orElse((millis / MOST_TICKS / DAY_MILLIS + 1) * DAY_MILLIS);
    return IntStream.rangeClosed(0, (int) (millis / step))
        .mapToObj(tick -> Duration.ofMillis(tick * step))
        .toList();
  }

  /** Such as "340 ms", "2.5 s" or "1 h 5 min". */
  public static String text(Duration time) {
    if (time.toDays() > 0) {
      return parts(time.toDays(), "d", time.toHoursPart(), "h");
    } else if (time.toHours() > 0) {
      return parts(time.toHours(), "h", time.toMinutesPart(), "min");
    } else if (time.toMinutes() > 0) {
      return parts(time.toMinutes(), "min", time.toSecondsPart(), "s");
    } else if (time.toSeconds() > 0 || time.isZero()) {
      int tenths = time.toMillisPart() / 100;
      return time.toSeconds() + (tenths == 0 ? "" : "." + tenths) + " s";
    }
    return time.toMillis() + " ms";
  }

  private static String parts(long large, String largeUnit, int small, String smallUnit) {
    return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
  }
}
