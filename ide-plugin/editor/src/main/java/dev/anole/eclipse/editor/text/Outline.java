package dev.anole.eclipse.editor.text;

import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The tokens and structure of a text, which may be broken, between two offsets. */
public record Outline(String text, int from, int to, List<Token> tokens, List<Node> roots) {
  public boolean covers(int start, int end) {
    return from <= start && end <= to;
  }

  public String textOf(Token token) {
    return text.substring(token.start(), token.end());
  }

  public String textOf(Node node) {
    return text.substring(node.start(), node.end());
  }

  /** The index of the last token that starts at or before the offset, or -1. */
  public int indexAt(int offset) {
    return countUpTo(tokens, Token::start, offset) - 1;
  }

  /** The token that holds the character at the offset. */
  public @Nullable Token tokenAt(int offset) {
    int index = indexAt(offset);
    return index >= 0 && offset < tokens.get(index).end() ? tokens.get(index) : null;
  }

  /** Those that overlap the range. */
  public List<Token> tokensIn(int start, int end) {
    int first = countUpTo(tokens, Token::end, start);
    return tokens.subList(first, Math.max(first, indexAt(end - 1) + 1));
  }

  /** The innermost entry that holds the offset or ends there. */
  public @Nullable Entry entryAt(int offset) {
    Entry found = null;
    for (Node node = rootBefore(offset); node != null; node = found.value()) {
      Entry entry = node.entryBefore(offset);
      if (entry == null || entry.end() < offset) {
        break;
      }
      found = entry;
    }
    return found;
  }

  public @Nullable Node rootBefore(int offset) {
    int count = countUpTo(roots, Node::start, offset);
    return count == 0 ? null : roots.get(count - 1);
  }

  /** The offset of the bracket that belongs to the one at this offset, or -1. */
  public int partnerOf(int offset) {
    Token bracket = tokenAt(offset);
    if (bracket == null
        || (bracket.kind() != Token.Kind.OPEN && bracket.kind() != Token.Kind.CLOSE)) {
      return -1;
    }
    int step = bracket.kind() == Token.Kind.OPEN ? 1 : -1;
    int depth = 0;
    for (int i = indexAt(offset); i >= 0 && i < tokens.size(); i += step) {
      Token token = tokens.get(i);
      depth += token.kind() == Token.Kind.OPEN ? 1 : token.kind() == Token.Kind.CLOSE ? -1 : 0;
      if (depth == 0) {
        String pair =
            ""
                + text.charAt(Math.min(offset, token.start()))
                + text.charAt(Math.max(offset, token.start()));
        return Set.of("()", "[]", "{}").contains(pair) ? token.start() : -1;
      }
    }
    return -1;
  }

  /** How many of a sorted list's members have a position that is at most {@code offset}. */
  static <T> int countUpTo(List<T> sorted, ToIntFunction<T> position, int offset) {
    int low = 0;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (position.applyAsInt(sorted.get(middle)) <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
