package dev.anole.eclipse.launch.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Turns the pieces of one stream into text without a terminal's escape sequences. A letter or a
 * sequence may be split between pieces.
 */
final class PlainText {
  private static final char ESCAPE = '\033';
  private static final char BELL = '\007';

  private enum State {
    TEXT,
    ESCAPED,
    /** Colours and cursor movements. */
    CONTROL_SEQUENCE,
    /** Titles, and the links that GCC prints. */
    COMMAND_STRING
  }

  private State state = State.TEXT;
  private byte[] splitLetter = new byte[0];

  /** Of the control characters, it keeps tabs, line ends, carriage returns and backspaces. */
  String decode(byte[] piece) {
    byte[] bytes = Arrays.copyOf(splitLetter, splitLetter.length + piece.length);
    System.arraycopy(piece, 0, bytes, splitLetter.length, piece.length);
    int whole = endOfWholeLetters(bytes);
    splitLetter = Arrays.copyOfRange(bytes, whole, bytes.length);
    String text = new String(bytes, 0, whole, UTF_8);
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      // No sequence outlasts its line, so a stray escape cannot swallow the log.
      state = letter == '\n' ? State.TEXT : state;
      if (state == State.TEXT && isShown(letter)) {
        plain.append(letter);
      } else {
        state = after(letter);
      }
    }
    return plain.toString();
  }

  /** Whether a new one would do as well. */
  boolean isAtRest() {
    return state == State.TEXT && splitLetter.length == 0;
  }

  private static boolean isShown(char letter) {
    return !Character.isISOControl(letter) || "\n\t\r\b".indexOf(letter) >= 0;
  }

  private State after(char letter) {
    if (letter == ESCAPE) {
      return State.ESCAPED;
    }
    return switch (state) {
      case TEXT -> State.TEXT;
      case ESCAPED ->
          switch (letter) {
            case '[' -> State.CONTROL_SEQUENCE;
            case ']' -> State.COMMAND_STRING;
            default -> letter < '0' ? State.ESCAPED : State.TEXT;
          };
      case CONTROL_SEQUENCE -> letter < '@' ? state : State.TEXT;
      case COMMAND_STRING -> letter == BELL ? State.TEXT : state;
    };
  }

  private static int endOfWholeLetters(byte[] bytes) {
    for (int have = 1; have <= Math.min(3, bytes.length); have++) {
      int leadingOnes = Integer.numberOfLeadingZeros(~(bytes[bytes.length - have] << 24));
      if (leadingOnes != 1) { // The first byte of a letter, which says how long that is.
        return leadingOnes > have && leadingOnes <= 4 ? bytes.length - have : bytes.length;
      }
    }
    return bytes.length;
  }
}
