package dev.anole.eclipse.editor.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value in a file of either language, as far as a scanner could make it out. */
public final class Node {
  /** What a node is. JDL's ads are mappings. */
  public enum Shape {
    MAPPING,
    LIST,
    /** A single word, number or string. */
    VALUE,
    EXPRESSION
  }

  final List<Entry> entries = new ArrayList<>(0);
  int end;
  boolean closed;
  private final Shape shape;
  private final int start;
  private final int column;
  private final @Nullable Entry parent;

  /** {@code column} is that of the entries, or -1 if brackets hold them. */
  Node(Shape shape, int start, int end, int column, @Nullable Entry parent) {
    this.shape = shape;
    this.start = start;
    this.end = end;
    this.column = column;
    this.parent = parent;
  }

  public Shape shape() {
    return shape;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int column() {
    return column;
  }

  public boolean bracketed() {
    return column < 0;
  }

  /** Whether its closing bracket was found. */
  public boolean closed() {
    return closed;
  }

  public @Nullable Entry parent() {
    return parent;
  }

  public List<Entry> entries() {
    return entries;
  }

  public @Nullable Entry get(String name) {
    return last(name::equals);
  }

  public @Nullable Entry getInAnyCase(String name) {
    return last(name::equalsIgnoreCase);
  }

  private @Nullable Entry last(Predicate<String> named) {
    return entries.reversed().stream()
        .filter(entry -> named.test(entry.name()))
        .findFirst()
        .orElse(null);
  }

  /** The entry that these names lead to. */
  public @Nullable Entry find(List<String> path) {
    Entry first = get(path.getFirst());
    if (first == null || path.size() == 1) {
      return first;
    }
    return first.value == null ? null : first.value.find(path.subList(1, path.size()));
  }

  /** The last entry that starts at or before the offset. */
  public @Nullable Entry entryBefore(int offset) {
    int count = Outline.countUpTo(entries, Entry::start, offset);
    return count == 0 ? null : entries.get(count - 1);
  }
}
