package dev.anole.eclipse.editor.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Comments lines out and in. Both languages take "#". */
public final class Comments {

  private Comments() {}

  /** For the lines that a selection touches. The edits are in the order of the text. */
  public static List<Edit> toggle(Language language, String text, int start, int end) {
    List<Integer> lines = new ArrayList<>();
    int line = Lines.start(text, start);
    do {
      if (!Lines.isLast(text, line)) {
        lines.add(line);
      }
      line = Lines.next(text, line);
    } while (line < end);

    List<Edit> removals = new ArrayList<>();
    int column = Integer.MAX_VALUE;
    Matcher mark =
        Pattern.compile("(?:" + String.join("|", language.commentMarks()) + ") ?").matcher(text);
    for (int each : lines) {
      int first = Lines.skipSpaces(text, each);
      column = Math.min(column, first - each);
      if (mark.region(first, text.length()).lookingAt()) {
        removals.add(new Edit(first, mark.end(), ""));
      }
    }
    int shared = column;
    return removals.size() == lines.size()
        ? removals
        : lines.stream().map(each -> new Edit(each + shared, each + shared, "# ")).toList();
  }
}
