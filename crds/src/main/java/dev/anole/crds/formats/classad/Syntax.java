package dev.anole.crds.formats.classad;

import static dev.anole.crds.formats.Findings.quote;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Remedy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Places tokens, and says in plain words what is wrong with a file that does not parse. */
final class Syntax {
  private static final int DEEPEST = 50;
  private static final List<String> OPENING = List.of("[", "{", "(");
  private static final List<String> CLOSING = List.of("]", "}", ")");
  private static final Set<Integer> VALUES =
      Set.of(ClassAdLexer.NAME, ClassAdLexer.STRING, ClassAdLexer.INTEGER, ClassAdLexer.REAL);

  private final Path file;
  private final List<Token> tokens;

  Syntax(Path file, List<Token> tokens) {
    this.file = file;
    this.tokens = tokens;
  }

  Place place(Token first, Token last) {
    Token end = last.getLine() == first.getLine() ? last : first;
    int length = Math.max(1, end.getStopIndex() - first.getStartIndex() + 1);
    return new Place(file, first.getLine(), first.getCharPositionInLine() + 1, length);
  }

  /** The parser would notice a bracket that is not closed only much further on. */
  void checkBrackets() {
    Deque<Token> open = new ArrayDeque<>();
    for (Token token : tokens) {
      String text = token.getText();
      if (token.getType() == ClassAdLexer.STRAY) {
        throw stop(token, stray(text));
      } else if (text.startsWith("/*") && !text.substring(2).endsWith("*/")) {
        throw stop(token, "this comment is never closed with */");
      } else if (OPENING.contains(text)) {
        open.push(token);
        if (open.size() > DEEPEST) {
          throw stop(token, "brackets may be nested at most " + DEEPEST + " deep");
        }
      } else if (CLOSING.contains(text)) {
        if (open.isEmpty()) {
          throw stop(token, "this " + text + " closes nothing");
        } else if (OPENING.indexOf(open.getFirst().getText()) != CLOSING.indexOf(text)) {
          throw unclosed(open.getFirst(), " before the " + text + " on line " + token.getLine());
        }
        open.pop();
      }
    }
    if (!open.isEmpty()) {
      throw unclosed(open.getFirst(), "");
    }
  }

  private Stop unclosed(Token bracket, String where) {
    return stop(bracket, "this " + bracket.getText() + " is not closed" + where);
  }

  private static String stray(String letter) {
    return switch (letter) {
      case "\"" -> "this string is never closed";
      case "'", "`", "\u2018", "\u2019", "\u201C", "\u201D" ->
          "a string stands in plain double quotes (\"), not in " + letter;
      default ->
          "%s (U+%04X) cannot stand outside a string"
              .formatted(quote(letter), letter.codePointAt(0));
    };
  }

  Stop unexpected(Token token) {
    Token before = neighbour(token, -1);
    String text = token.getText();
    if (text.equals("=") && before.getType() == ClassAdLexer.NAME) {
      return stop(token, "= cannot stand here; compare with ==, and end each attribute with ;");
    } else if (token.getType() == ClassAdLexer.NAME && neighbour(token, 1).getText().equals("=")) {
      return stop(before, "a ; is missing after this, before " + text, new Remedy.Append(";"));
    } else if (token.getType() == Token.EOF) {
      return stop(
          before, "the file ends after " + quote(before.getText()) + ", where more must follow");
    } else if (before.getText().equals("=")) {
      return stop(
          token,
          text.equals(";")
              ? "a value is missing"
              : "a value cannot start with " + text + "; put text in double quotes");
    }
    boolean twoValues = VALUES.contains(before.getType()) && VALUES.contains(token.getType());
    return stop(
        token,
        quote(text)
            + " is not expected here"
            + (twoValues && !before.equals(token)
                ? "; is a comma, an = or an operator missing?"
                : ""));
  }

  /** The token itself, if it has none on that side. */
  private Token neighbour(Token token, int step) {
    for (int at = token.getTokenIndex() + step; at >= 0 && at < tokens.size(); at += step) {
      if (tokens.get(at).getChannel() == Token.DEFAULT_CHANNEL) {
        return tokens.get(at);
      }
    }
    return token;
  }

  private Stop stop(Token token, String problem) {
    return stop(token, problem, null);
  }

  /** A string that has swallowed the end of its attribute is the likelier cause of any trouble. */
  private Stop stop(Token token, String problem, @Nullable Remedy remedy) {
    for (Token earlier : tokens.subList(0, token.getTokenIndex() + 1)) {
      if (earlier.getType() == ClassAdLexer.STRING && earlier.getText().contains(";\n")) {
        return new Stop(place(earlier, earlier), "this string is not closed on its line");
      }
    }
    return new Stop(place(token, token), problem, null, remedy);
  }
}
