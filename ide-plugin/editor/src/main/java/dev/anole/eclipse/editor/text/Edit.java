package dev.anole.eclipse.editor.text;

/** Puts {@code text} in place of a range. */
public record Edit(int start, int end, String text) {
  /** The shortest that turns one text into the other, and splits no CRLF or surrogate pair. */
  public static Edit between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int head = 0;
    while (head < shorter && before.charAt(head) == after.charAt(head)) {
      head++;
    }
    if (splits(before, head) || splits(after, head)) {
      head--;
    }
    int tail = 0;
    while (tail < shorter - head
        && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
      tail++;
    }
    if (tail > 0
        && (splits(before, before.length() - tail) || splits(after, after.length() - tail))) {
      tail--;
    }
    return new Edit(head, before.length() - tail, after.substring(head, after.length() - tail));
  }

  private static boolean splits(String text, int at) {
    return at > 0
        && at < text.length()
        && (text.startsWith("\r\n", at - 1)
            || Character.isSurrogatePair(text.charAt(at - 1), text.charAt(at)));
  }

  public String applyTo(String whole) {
    return whole.substring(0, start) + text + whole.substring(end);
  }

  public boolean isEmpty() {
    return start == end && text.isEmpty();
  }
}
