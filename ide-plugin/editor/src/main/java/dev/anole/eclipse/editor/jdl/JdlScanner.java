package dev.anole.eclipse.editor.jdl;

import dev.anole.crds.formats.classad.Ad;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.OutlineBuilder;
import dev.anole.eclipse.editor.text.Token.Kind;
import java.util.Set;

/**
 * Scans JDL in one pass and never fails. Each "name =" starts an attribute, whatever is left open.
 */
final class JdlScanner {
  private static final Set<String> KEYWORDS =
      Set.of(
          "true",
          "false",
          "undefined",
          "error",
          "is",
          "isnt",
          "other",
          "self",
          "root",
          "parent",
          "target");

  private final String text;
  private final OutlineBuilder out;
  private int at;

  /** After a value, "[" is an index; elsewhere it opens an ad. */
  private boolean afterValue;

  private JdlScanner(String text) {
    this.text = text;
    out = new OutlineBuilder(text, 0, text.length());
  }

  static Outline scan(String text) {
    JdlScanner scanner = new JdlScanner(text);
    while (scanner.out.wants(scanner.at)) {
      scanner.step();
    }
    return scanner.out.build();
  }

  static boolean isInName(char letter) {
    return letter < 128 && (Character.isLetterOrDigit(letter) || letter == '_');
  }

  private static boolean isSpace(char letter) {
    return letter <= ' ' || letter == '\u00A0' || letter == '\uFEFF';
  }

  private void step() {
    char letter = text.charAt(at);
    int commentEnd = commentEnd(at);
    if (isSpace(letter)) {
      at++;
    } else if (commentEnd > at) {
      take(Kind.COMMENT, commentEnd);
    } else if (letter == '"') {
      value(Kind.STRING, stringEnd());
    } else if (isInName(letter)) {
      word(Character.isDigit(letter));
    } else {
      mark(letter);
      afterValue = ")]}".indexOf(letter) >= 0 && out.depth() > 0;
    }
  }

  private void mark(char letter) {
    Kind kind = Kind.PUNCTUATION;
    Node current = out.current();
    switch (letter) {
      case '[', '{', '(' -> {
        kind = Kind.OPEN;
        boolean ad = letter == '[' && (!afterValue || current == null);
        out.openBracket(
            ad ? Node.Shape.MAPPING : letter == '{' ? Node.Shape.LIST : Node.Shape.EXPRESSION, at);
      }
      case ']', '}', ')' -> {
        kind = Kind.CLOSE;
        if (current != null && current.bracketed()) {
          out.closeBracket(at);
        }
      }
      case ';' -> {
        returnToAd();
        out.separator(at);
      }
      default -> {
        if (letter == ',' && current != null && current.shape() == Node.Shape.LIST) {
          out.separator(at);
        } else {
          out.value(Node.Shape.EXPRESSION, at, at + 1);
        }
      }
    }
    take(kind, at + 1);
  }

  private void word(boolean number) {
    int end = at;
    while (end < text.length()
        && (isInName(text.charAt(end)) || (number && text.charAt(end) == '.'))) {
      end++;
    }
    String word = text.substring(at, end);
    int next = skipSpaceAndComments(end);
    if (number) {
      value(Kind.NUMBER, end);
    } else if (isAssignment(next)) {
      returnToAd();
      if (out.depth() == 0) {
        out.openBlock(Node.Shape.MAPPING, at, 0);
      }
      out.entry(word, at, end, next + 1);
      take(Kind.KEY, end);
      while (at < next) {
        step();
      }
      take(Kind.PUNCTUATION, next + 1);
      afterValue = false;
    } else {
      value(
          KEYWORDS.contains(Ad.key(word))
              ? Kind.KEYWORD
              : text.startsWith("(", next) ? Kind.FUNCTION : Kind.NAME,
          end);
    }
  }

  private boolean isAssignment(int offset) {
    return text.startsWith("=", offset)
        && !text.startsWith("==", offset)
        && !text.startsWith("=?=", offset)
        && !text.startsWith("=!=", offset);
  }

  private void returnToAd() {
    for (Node open = out.current();
        open != null && open.shape() != Node.Shape.MAPPING;
        open = out.current()) {
      out.leave();
    }
  }

  /** A string may span lines; but one whose end no value could have was just left open. */
  private int stringEnd() {
    boolean spansLines = false;
    for (int i = at + 1; i < text.length(); i++) {
      char letter = text.charAt(i);
      spansLines |= Lines.isBreak(letter);
      if (letter == '\\') {
        i++;
      } else if (letter == '"') {
        if (!spansLines
            || Lines.isLast(text, i + 1)
            || ";,)]}&|".indexOf(text.charAt(Lines.skipSpaces(text, i + 1))) >= 0) {
          return i + 1;
        }
        break;
      }
    }
    return Lines.end(text, at);
  }

  /** The offset itself, unless a comment starts there. */
  private int commentEnd(int offset) {
    if (text.startsWith("/*", offset)) {
      int end = text.indexOf("*/", offset + 2);
      return end < 0 ? text.length() : end + 2;
    }
    return text.startsWith("#", offset) || text.startsWith("//", offset)
        ? Lines.end(text, offset)
        : offset;
  }

  private int skipSpaceAndComments(int offset) {
    int next = offset;
    while (next < text.length() && (isSpace(text.charAt(next)) || commentEnd(next) > next)) {
      next = Math.max(next + 1, commentEnd(next));
    }
    return next;
  }

  private void value(Kind kind, int end) {
    out.value(Node.Shape.VALUE, at, end);
    take(kind, end);
    afterValue = true;
  }

  private void take(Kind kind, int end) {
    out.token(kind, at, end);
    at = end;
  }
}
