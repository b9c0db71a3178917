package dev.anole.eclipse.editor.text;

import dev.anole.crds.formats.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what a scanner finds. It accepts anything in any order. */
public final class OutlineBuilder {
  /** Beyond what the reader accepts, so that only nonsense is flattened. */
  private static final int DEEPEST = 64;

  /** What follows in a file that is too large to be a job stays plain text. */
  private static final int MOST_SCANNED = Source.MOST_BYTES + 1;

  private final String text;
  private final int from;
  private final int to;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Node> roots = new ArrayList<>();
  private final Deque<Node> open = new ArrayDeque<>();

  public OutlineBuilder(String text, int from, int to) {
    this.from = from;
    this.to = to;
    this.text = text;
  }

  public boolean wants(int offset) {
    return offset < to && offset < MOST_SCANNED;
  }

  public Outline build() {
    return new Outline(text, from, to, tokens, roots);
  }

  public void token(Token.Kind kind, int start, int end) {
    tokens.add(new Token(kind, start, end));
  }

  /** The innermost collection that is still open. */
  public @Nullable Node current() {
    return open.peek();
  }

  public int depth() {
    return open.size();
  }

  /** Opens a collection in brackets. */
  public void openBracket(Node.Shape shape, int at) {
    Entry entry = entryForValue(at);
    Node node = new Node(shape, at, at + 1, -1, entry);
    if (open.isEmpty()) {
      roots.add(node);
    } else if (entry != null) {
      attach(entry, node);
    }
    push(node);
  }

  /** Opens a collection without brackets. It displaces a half-typed word before it. */
  public void openBlock(Node.Shape shape, int start, int column) {
    Entry entry = entryForValue(start);
    Node earlier = entry == null ? null : entry.value(shape);
    if (earlier != null && !earlier.bracketed()) {
      // The line is out of line with those before it.
      push(earlier);
      return;
    }
    Node node = new Node(shape, start, start, column, entry);
    if (entry == null) {
      roots.add(node);
    } else {
      entry.value = node;
    }
    push(node);
  }

  private void push(Node node) {
    if (open.size() < DEEPEST) {
      open.push(node);
    }
  }

  public void entry(String name, int start, int nameEnd, int valueFrom) {
    Node owner = open.getFirst();
    owner.entries.add(new Entry(owner, name, start, nameEnd, valueFrom));
    extend(valueFrom);
  }

  /** A second value of one entry makes an expression of them. */
  public void value(Node.Shape shape, int start, int end) {
    Entry entry = entryForValue(start);
    if (entry != null) {
      attach(entry, new Node(shape, start, end, 0, entry));
    }
  }

  public void separator(int at) {
    Entry entry = openEntry();
    if (entry != null) {
      entry.separator = at;
    }
  }

  public void closeBracket(int at) {
    Node node = open.pop();
    node.end = at + 1;
    node.closed = true;
    extend(at + 1);
  }

  /** Ends the innermost collection where its last entry ends. */
  public void leave() {
    open.pop();
  }

  /** Lets the current entry, and all around it, reach so far. */
  public void extend(int end) {
    for (Node node : open) {
      node.end = end;
      if (!node.entries.isEmpty()) {
        Entry last = node.entries.getLast();
        last.end = end;
        if (last.value != null && last.value.shape() == Node.Shape.EXPRESSION) {
          last.value.end = end;
        }
      }
    }
  }

  private void attach(Entry entry, Node node) {
    Node earlier = entry.value;
    entry.value =
        earlier == null
            ? node
            : new Node(Node.Shape.EXPRESSION, earlier.start(), node.end, 0, entry);
    extend(node.end);
  }

  private @Nullable Entry entryForValue(int start) {
    Node owner = open.peek();
    if (owner != null && owner.shape() == Node.Shape.LIST && openEntry() == null) {
      entry("", start, start, start);
    }
    return openEntry();
  }

  private @Nullable Entry openEntry() {
    Node owner = open.peek();
    Entry last = owner == null || owner.entries.isEmpty() ? null : owner.entries.getLast();
    return last != null && last.separator < 0 ? last : null;
  }
}
