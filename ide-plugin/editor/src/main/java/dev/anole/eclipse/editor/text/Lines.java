package dev.anole.eclipse.editor.text;

/** Finds lines in text that may end them with LF, CRLF or CR. */
public final class Lines {
  private Lines() {}

  public static boolean isBreak(char letter) {
    return letter == '\n' || letter == '\r';
  }

  public static boolean isSpace(char letter) {
    return letter == ' ' || letter == '\t';
  }

  public static int start(String text, int offset) {
    int at = offset;
    while (at > 0 && !isBreak(text.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  /** Before the line's break. */
  public static int end(String text, int offset) {
    int at = offset;
    while (at < text.length() && !isBreak(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** The start of the next line, or the end of the text. */
  public static int next(String text, int offset) {
    int end = end(text, offset);
    return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
  }

  /** Counted from 1. */
  public static int number(String text, int offset) {
    int line = 1;
    for (int at = 0; end(text, at) < offset; at = next(text, at)) {
      line++;
    }
    return line;
  }

  public static int column(String text, int offset) {
    return offset - start(text, offset);
  }

  public static int skipSpaces(String text, int offset) {
    int at = offset;
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  public static int skipSpacesBack(String text, int offset) {
    int at = offset;
    while (at > 0 && isSpace(text.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  /** Whether only indentation stands before the offset. */
  public static boolean isFirst(String text, int offset) {
    int at = skipSpacesBack(text, offset);
    return at == 0 || isBreak(text.charAt(at - 1));
  }

  /** Whether only spaces follow the offset in its line. */
  public static boolean isLast(String text, int offset) {
    int at = skipSpaces(text, offset);
    return at == text.length() || isBreak(text.charAt(at));
  }

  public static String indentation(String text, int offset) {
    int start = start(text, offset);
    return text.substring(start, skipSpaces(text, start));
  }

  /** The text's first line break, or LF. */
  public static String delimiter(String text) {
    int end = end(text, 0);
    return end == text.length() ? "\n" : text.substring(end, next(text, end));
  }

  public static String withLf(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }
}
