package dev.anole.cli;

import static java.util.Objects.requireNonNullElse;

/** The command's standard streams, and what they can do. */
enum Terminal {
  INPUT,
  OUTPUT,
  ERRORS;

  /**
   * The start script lists the descriptors that are terminals, as in "02". Java cannot tell them
   * apart.
   */
  private static final String PROPERTY = "anole.terminals";

  /** Colours by what they mean. */
  enum Colour {
    PLAIN(0),
    BOLD(1),
    BAD(31),
    GOOD(32),
    WARNING(33);

    private final int code;

    Colour(int code) {
      this.code = code;
    }
  }

  boolean isTerminal() {
    String terminals = System.getProperty(PROPERTY);
    return terminals == null ? hasConsole() : terminals.contains(descriptor());
  }

  private String descriptor() {
    return switch (this) {
      case INPUT -> "0";
      case OUTPUT -> "1";
      case ERRORS -> "2";
    };
  }

  @SuppressWarnings("SystemConsoleNull") // With jdk.console=java.base, null means no terminal.
  private static boolean hasConsole() {
    return System.console() != null;
  }

  boolean canRedraw() {
    return isTerminal() && !"dumb".equals(System.getenv("TERM"));
  }

  /** What removes a status line, if there can be one. */
  String eraseLine() {
    return canRedraw() ? "\r\033[K" : "";
  }

  boolean hasColour() {
    return canRedraw() && requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
  }

  String paint(Colour colour, String text) {
    return colour == Colour.PLAIN || !hasColour()
        ? text
        : "\033[" + colour.code + "m" + text + "\033[0m";
  }

  /** Keeps a file's name, or a message from a job, from steering the terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\n\t]]", "?");
  }
}
