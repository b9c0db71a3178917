package dev.anole.eclipse.editor.yaml;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.manifest.ManifestText;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.OutlineBuilder;
import dev.anole.eclipse.editor.text.Token.Kind;

/**
 * Scans YAML in one pass and never fails. An unclosed quote or bracket ends where the indentation
 * says that its field does, so that a mistake does not spill over the rest of the file.
 */
final class YamlScanner {
  private final String text;
  private final OutlineBuilder out;
  private int at;
  private int lineStart;

  /** The column of the latest key or dash outside brackets; its value is indented further. */
  private int ownerColumn = -1;

  private YamlScanner(String text, int start, int end) {
    this.text = text;
    at = documentStart(start);
    lineStart = at;
    out = new OutlineBuilder(text, at, documentEnd(end));
  }

  static Outline scan(String text) {
    return scan(text, 0, text.length());
  }

  /** Only the documents that the range touches, since nothing reaches past a "---". */
  static Outline scan(String text, int start, int end) {
    YamlScanner scanner = new YamlScanner(text, start, end);
    while (scanner.out.wants(scanner.at)) {
      scanner.step();
    }
    return scanner.out.build();
  }

  private int documentStart(int offset) {
    int line = text.lastIndexOf("\n---", offset - 1) + 1;
    while (line > 0 && !isMarker(line)) {
      line = text.lastIndexOf("\n---", line - 2) + 1;
    }
    return line;
  }

  private int documentEnd(int offset) {
    int line = text.indexOf("\n---", offset) + 1;
    while (line > 0 && !isMarker(line)) {
      line = text.indexOf("\n---", line) + 1;
    }
    return line > 0 ? line : text.length();
  }

  private void step() {
    char letter = text.charAt(at);
    if (Lines.isBreak(letter) || (letter == '\uFEFF' && at == lineStart)) {
      lineStart = ++at;
    } else if (Lines.isSpace(letter)) {
      at++;
    } else if (letter == '#') {
      take(Kind.COMMENT, Lines.end(text, at));
    } else if (at == lineStart && (isMarker(at) || letter == '%')) {
      take(Kind.MARKER, letter == '%' ? Lines.end(text, at) : at + 3);
      ownerColumn = -1;
      while (out.depth() > 0) {
        out.leave();
      }
    } else if (inFlow()
        && at - lineStart <= ownerColumn
        && Lines.isFirst(text, at)
        && startsEntry(at)) {
      out.leave();
    } else {
      content(letter);
    }
  }

  private void content(char letter) {
    int start = at;
    if (letter == '[' || letter == '{') {
      out.openBracket(letter == '[' ? Node.Shape.LIST : Node.Shape.MAPPING, at);
      take(Kind.OPEN, at + 1);
    } else if (inFlow() && (letter == ']' || letter == '}')) {
      out.closeBracket(at);
      take(Kind.CLOSE, at + 1);
    } else if (inFlow() && letter == ',') {
      out.separator(at);
      take(Kind.PUNCTUATION, at + 1);
    } else if (!inFlow() && isDash(at)) {
      enterBlock(Node.Shape.LIST);
      out.entry("", at, at, at + 1);
      take(Kind.PUNCTUATION, at + 1);
    } else if (letter == '&' || letter == '!' || letter == '*') {
      take(Kind.ANCHOR, wordEnd());
      if (letter == '*') {
        out.value(Node.Shape.VALUE, start, at);
      } else if (!inFlow()) {
        out.extend(at);
      }
    } else if (!inFlow() && (letter == '|' || letter == '>')) {
      blockScalar();
    } else {
      scalar(letter == '"' || letter == '\'');
    }
  }

  private void scalar(boolean quoted) {
    int start = at;
    int end = quoted ? quotedEnd() : Math.max(at + 1, plainEnd(at, inFlow()));
    int colon = Lines.skipSpaces(text, end);
    if (is(colon, ':') && (isBlank(colon + 1) || inFlow())) {
      key(
          quoted && end - start > 1
              ? text.substring(start + 1, end - 1)
              : text.substring(start, end),
          end,
          colon);
    } else {
      end = quoted || inFlow() ? end : continued(end);
      out.value(Node.Shape.VALUE, start, end);
      take(quoted ? Kind.STRING : kindOfPlain(text.substring(start, end)), end);
    }
  }

  private void key(String name, int end, int colon) {
    if (!inFlow()) {
      enterBlock(Node.Shape.MAPPING);
    }
    if (requireNonNull(out.current()).shape() == Node.Shape.MAPPING) {
      out.entry(name, at, end, colon + 1);
    } else {
      out.value(Node.Shape.EXPRESSION, at, colon + 1);
    }
    take(Kind.KEY, end);
    at = colon;
    take(Kind.PUNCTUATION, colon + 1);
  }

  /** Makes current the collection to which a key or dash at this place belongs. */
  private void enterBlock(Node.Shape shape) {
    int column = at - lineStart;
    ownerColumn = column;
    Node current = out.current();
    // A list may be indented no further than the key that it belongs to.
    while (current != null
        && out.depth() > 1
        && (current.column() > column
            || (current.column() == column
                && current.shape() == Node.Shape.LIST
                && shape != Node.Shape.LIST))) {
      out.leave();
      current = out.current();
    }
    if (current == null || current.column() < column || current.shape() != shape) {
      out.openBlock(shape, at, column);
    }
  }

  private void blockScalar() {
    int start = at;
    take(Kind.KEYWORD, wordEnd());
    String header = text.substring(start, at);
    int end = at;
    at = Lines.skipSpaces(text, at);
    if (is(at, '#')) {
      take(Kind.COMMENT, Lines.end(text, at));
    }
    int digit = header.chars().filter(Character::isDigit).findFirst().orElse(0);
    int indentation = digit == 0 ? -1 : Math.max(0, ownerColumn) + digit - '0';
    int body = Lines.next(text, at);
    for (int line = body; line < text.length() && !isMarker(line); line = Lines.next(text, line)) {
      int column = Lines.skipSpaces(text, line) - line;
      boolean blank = Lines.isLast(text, line);
      if (!blank && (column <= ownerColumn || column < indentation)) {
        break;
      } else if (!blank && indentation < 0) {
        indentation = text.startsWith(" ", line) ? leadingSpaces(line) : column;
      }
      if (!blank || header.contains("+") || (indentation >= 0 && column > indentation)) {
        end = Lines.end(text, line);
      }
    }
    out.value(Node.Shape.VALUE, start, end);
    if (end >= body && end > at) {
      at = body;
      take(Kind.STRING, end);
    }
  }

  /** A tab after them is text already, as in a Makefile. */
  private int leadingSpaces(int line) {
    int end = line;
    while (is(end, ' ')) {
      end++;
    }
    return end - line;
  }

  private int quotedEnd() {
    char quote = text.charAt(at);
    for (int i = at + 1; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (Lines.isBreak(letter) && !Lines.isLast(text, i + 1)) {
        int first = Lines.skipSpaces(text, i + 1);
        if (isMarker(i + 1) || (first - (i + 1) <= ownerColumn && startsEntry(first))) {
          break;
        }
      } else if (quote == '"'
          ? letter == '\\' && !isBlank(i + 1)
          : letter == quote && is(i + 1, quote)) {
        i++;
      } else if (letter == quote) {
        return i + 1;
      }
    }
    return Lines.end(text, at);
  }

  /** Within the line, and before any spaces. */
  private int plainEnd(int start, boolean flow) {
    int end = start;
    for (int i = start; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (Lines.isBreak(letter)
          || (letter == '#' && end < i)
          || (letter == ':' && (isBlank(i + 1) || (flow && isFlowMark(i + 1))))
          || (flow && isFlowMark(i))) {
        break;
      } else if (!Lines.isSpace(letter)) {
        end = i + 1;
      }
    }
    return end;
  }

  /** A plain value goes on over lines that are indented further than its key. */
  private int continued(int firstEnd) {
    int end = firstEnd;
    int line = Lines.next(text, end);
    while (line < text.length() && Lines.isLast(text, end)) {
      int first = Lines.skipSpaces(text, line);
      if (!Lines.isLast(text, line)) {
        if (first - line <= ownerColumn || is(first, '#') || isMarker(line) || startsEntry(first)) {
          break;
        }
        end = plainEnd(first, false);
      }
      line = Lines.next(text, line);
    }
    return end;
  }

  private boolean startsEntry(int offset) {
    return isDash(offset) || is(Lines.skipSpaces(text, plainEnd(offset, false)), ':');
  }

  private static Kind kindOfPlain(String word) {
    return switch (ManifestText.unquoted(word)) {
      case String string -> Kind.TEXT;
      case Number number -> Kind.NUMBER;
      case null, default -> Kind.KEYWORD;
    };
  }

  private void take(Kind kind, int end) {
    out.token(kind, at, end);
    at = end;
  }

  private int wordEnd() {
    int end = at + 1;
    while (!isBlank(end) && !(inFlow() && isFlowMark(end))) {
      end++;
    }
    return end;
  }

  private boolean inFlow() {
    Node current = out.current();
    return current != null && current.bracketed();
  }

  private boolean isMarker(int line) {
    return (text.startsWith("---", line) || text.startsWith("...", line)) && isBlank(line + 3);
  }

  private boolean isDash(int offset) {
    return is(offset, '-') && isBlank(offset + 1);
  }

  private boolean isFlowMark(int offset) {
    return ",[]{}".indexOf(text.charAt(offset)) >= 0;
  }

  private boolean is(int offset, char letter) {
    return offset < text.length() && text.charAt(offset) == letter;
  }

  private boolean isBlank(int offset) {
    return offset >= text.length()
        || Lines.isSpace(text.charAt(offset))
        || Lines.isBreak(text.charAt(offset));
  }
}
