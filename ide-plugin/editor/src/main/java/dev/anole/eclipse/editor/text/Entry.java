package dev.anole.eclipse.editor.text;

import org.jspecify.annotations.Nullable;

/** A field of a mapping, or an item of a list. */
public final class Entry {
  @Nullable Node value;
  int end;
  int separator = -1;
  private final Node owner;
  private final String name;
  private final int start;
  private final int nameEnd;
  private final int valueFrom;

  Entry(Node owner, String name, int start, int nameEnd, int valueFrom) {
    this.owner = owner;
    this.name = name;
    this.start = start;
    this.nameEnd = nameEnd;
    this.valueFrom = valueFrom;
    end = valueFrom;
  }

  public Node owner() {
    return owner;
  }

  /** Without quotes; empty for an item. */
  public String name() {
    return name;
  }

  public boolean isItem() {
    return owner.shape() == Node.Shape.LIST;
  }

  public int start() {
    return start;
  }

  public int nameEnd() {
    return nameEnd;
  }

  /** After the colon, equals sign or dash. */
  public int valueFrom() {
    return valueFrom;
  }

  /** Before its separator. */
  public int end() {
    return end;
  }

  /** Where the comma or semicolon after it is, or -1. */
  public int separator() {
    return separator;
  }

  public @Nullable Node value() {
    return value;
  }

  /** Its value, if that has this shape. */
  public @Nullable Node value(Node.Shape shape) {
    return value != null && value.shape() == shape ? value : null;
  }
}
