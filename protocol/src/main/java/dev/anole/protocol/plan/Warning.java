package dev.anole.protocol.plan;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * The signal that every rank gets before a planned stop, so that it can save its work.
 *
 * @param signal one of {@link #SIGNALS}; given in any letter case, with or without "SIG"
 * @param grace how long the ranks may run on after it
 */
public record Warning(String signal, Duration grace) {
  /** Those that a program can catch, and that do not stand for a fault. */
  public static final List<String> SIGNALS =
      List.of(
          "SIGUSR1", "SIGUSR2", "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGALRM", "SIGURG",
          "SIGXCPU");

  public static final Warning DEFAULT = new Warning("SIGUSR1", Duration.ofSeconds(30));

  public Warning {
    String given = signal;
    signal = "SIG" + given.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
    Require.that(
        SIGNALS.contains(signal),
        "the warning's signal must be one of "
            + String.join(", ", SIGNALS)
            + ", but is \""
            + given
            + "\"");
    Require.that(grace.isPositive(), "the warning's grace must be longer than 0s");
  }
}
