package dev.anole.eclipse.editor.text;

import java.util.List;

/** Adds and removes entries in the layout of their neighbours, and keeps every comment. */
public final class Splices {
  private Splices() {}

  /** The text with new entries before the one at {@code index}, in a collection with separators. */
  public static String insert(
      Outline outline, Node owner, int index, List<String> added, String separator) {
    String text = outline.text();
    if (owner.entries().isEmpty()) {
      int at = owner.start() + 1;
      return new Edit(at, at, String.join(separator + " ", added)).applyTo(text);
    }
    Entry neighbour = owner.entries().get(Math.max(0, index - 1));
    // In "[a,\n b]" the second entry shows that each has its own line.
    Entry model = index <= 1 && owner.entries().size() > 1 ? owner.entries().get(1) : neighbour;
    boolean ownLines = Lines.isFirst(text, model.start());
    String gap = ownLines ? Lines.delimiter(text) + Lines.indentation(text, model.start()) : " ";
    String joined = String.join(separator + gap, added);
    if (index == 0) {
      return new Edit(neighbour.start(), neighbour.start(), joined + separator + gap).applyTo(text);
    }
    boolean separated = neighbour.separator() >= 0;
    int after = separated ? neighbour.separator() + 1 : neighbour.end();
    if (!ownLines || !onlyCommentFollows(outline, after)) {
      return new Edit(neighbour.end(), neighbour.end(), separator + gap + joined).applyTo(text);
    }
    int lineEnd = Lines.end(text, after);
    String rest = text.substring(after, lineEnd);
    return new Edit(
            after,
            lineEnd,
            separated ? rest + gap + joined + separator : separator + rest + gap + joined)
        .applyTo(text);
  }

  private static boolean onlyCommentFollows(Outline outline, int offset) {
    int lineEnd = Lines.end(outline.text(), offset);
    return outline.tokensIn(offset, lineEnd).stream()
        .allMatch(token -> token.kind() == Token.Kind.COMMENT && token.end() <= lineEnd);
  }

  /** The text without the entry. Comments that were inside it go on lines before it. */
  public static String remove(Outline outline, Entry entry) {
    String text = outline.text();
    List<Entry> siblings = entry.owner().entries();
    int index = siblings.indexOf(entry);
    int end = entry.separator() >= 0 ? entry.separator() + 1 : entry.end();
    String shorter = gapOf(outline, entry, end).applyTo(text);

    int comma = entry.separator() < 0 && index > 0 ? siblings.get(index - 1).separator() : -1;
    int lineStart = Lines.start(text, entry.start());
    if (comma >= 0 && text.charAt(comma) == ',') {
      // JSON allows no comma after the last entry.
      shorter = new Edit(comma, comma + 1, "").applyTo(shorter);
      lineStart -= comma < lineStart ? 1 : 0;
    }
    StringBuilder comments = new StringBuilder();
    for (Token token : outline.tokensIn(entry.start(), end)) {
      if (token.kind() == Token.Kind.COMMENT) {
        comments
            .append(Lines.indentation(text, entry.start()))
            .append(outline.textOf(token))
            .append(Lines.delimiter(text));
      }
    }
    return new Edit(lineStart, lineStart, comments.toString()).applyTo(shorter);
  }

  /** The entry with the space that goes with it. */
  private static Edit gapOf(Outline outline, Entry entry, int end) {
    String text = outline.text();
    boolean first = Lines.isFirst(text, entry.start());
    if (first && Lines.isLast(text, end)) {
      return new Edit(Lines.start(text, entry.start()), Lines.next(text, end), "");
    }
    List<Entry> siblings = entry.owner().entries();
    boolean leads = siblings.indexOf(entry) == 0;
    if (leads && siblings.size() > 1 && text.substring(end, siblings.get(1).start()).isBlank()) {
      return new Edit(entry.start(), siblings.get(1).start(), "");
    }
    return first
        ? new Edit(entry.start(), Lines.skipSpaces(text, end), "")
        : new Edit(Lines.skipSpacesBack(text, entry.start()), end, "");
  }
}
