package dev.anole.eclipse.editor.text;

import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A diagnostic with its range in an editor's text.
 *
 * @param line counted from 1
 * @param start -1, like {@code end}, if it is about the whole file or another one
 */
public record Finding(Diagnostic diagnostic, String message, int line, int start, int end) {
  public static List<Finding> locate(List<Diagnostic> diagnostics, Path file, String text) {
    List<Integer> lineStarts = new ArrayList<>(List.of(0));
    int lastLine = diagnostics.stream().mapToInt(each -> each.place().line()).max().orElse(0);
    while (lineStarts.size() < lastLine) {
      lineStarts.add(Lines.next(text, lineStarts.getLast()));
    }
    return diagnostics.stream().map(each -> locate(each, file, text, lineStarts)).toList();
  }

  private static Finding locate(
      Diagnostic diagnostic, Path file, String text, List<Integer> lineStarts) {
    Place place = diagnostic.place();
    if (!place.file().equals(file)) {
      return new Finding(diagnostic, place + ": " + diagnostic.sentence(), 1, -1, -1);
    } else if (place.line() == 0) {
      return new Finding(diagnostic, diagnostic.sentence(), 1, -1, -1);
    }
    int lineStart = lineStarts.get(place.line() - 1);
    int first = lineStart + (text.startsWith("\uFEFF", lineStart) ? 1 : 0);
    int start = Math.min(advance(text, first, place.column() - 1), Lines.end(text, first));
    int end = advance(text, start, place.length());
    if (start == Lines.end(text, start)) {
      // Nothing can be underlined at the end of a line.
      end = start;
      start = start > lineStart ? text.offsetByCodePoints(start, -1) : start;
    }
    return new Finding(diagnostic, diagnostic.sentence(), place.line(), start, end);
  }

  /** The reader counts code points, and CRLF as one. */
  private static int advance(String text, int from, int count) {
    int at = from;
    for (int left = count; left > 0 && at < text.length(); left--) {
      at += text.startsWith("\r\n", at) ? 2 : Character.charCount(text.codePointAt(at));
    }
    return at;
  }

  public boolean touches(int offset) {
    return start <= offset && offset <= end;
  }

  public boolean mayBeFixable() {
    return start >= 0 && (diagnostic.suggestion() != null || diagnostic.remedy() != null);
  }
}
