package dev.anole.operator.decide;

import java.util.regex.Pattern;

/** Makes text from inside a job fit for a status, an Event or the operator's log. */
public final class Texts {
  /** Kubernetes' limit for the note of an Event. */
  public static final int LONGEST_MESSAGE = 1024;

  private static final String ELLIPSIS = "...";

  private static final Pattern NAME = Pattern.compile("[\\w.,:/ -]{0,253}");

  private Texts() {}

  /** One line of bounded length. */
  public static String message(String text) {
    String line =
        text.length() <= LONGEST_MESSAGE
            ? text
            : text.substring(0, LONGEST_MESSAGE - ELLIPSIS.length()) + ELLIPSIS;
    return line.replaceAll("[\\p{Cc}\\p{Cs}]", " ");
  }

  /** A node's name or a list of ranks. Anything else is left out. */
  static String name(String text) {
    return NAME.matcher(text).matches() ? text : "";
  }

  static String reason(String text) {
    return text.matches("[A-Z][A-Za-z0-9]{0,62}") ? text : "Unknown";
  }
}
