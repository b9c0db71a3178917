package dev.anole.eclipse.editor.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Splices;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes values into a manifest in the style of what is around them. A value is a String, a {@link
 * Bare} word, a List or a Map. Each method gives the whole new text.
 */
final class YamlWriter {
  /** A number or boolean. */
  record Bare(String word) {}

  /** Fields are added in this order, and others at the end. */
  private static final List<String> ORDER =
      List.of(
          "apiVersion",
          "kind",
          "metadata",
          "spec",
          "name",
          "path",
          "image",
          "command",
          "workers",
          "slotsPerWorker",
          "maxWorkers",
          "spares",
          "recovery",
          "failureLimit",
          "deadline",
          "sandbox",
          "hooks",
          "pre",
          "post",
          "script",
          "output");

  private static final char ANY_STYLE = ' ';

  private final Outline outline;
  private final String text;
  private final boolean wary;
  private final boolean json;
  private final int step;

  /**
   * {@code wary} is for a second attempt: it writes no blocks, which can swallow a comment after
   * them, and nothing after the last field, which changes a block that ends the file.
   */
  YamlWriter(Outline outline, Node document, boolean wary) {
    this.outline = outline;
    this.wary = wary;
    text = outline.text();
    json =
        document.bracketed()
            && !document.entries().isEmpty()
            && text.charAt(document.entries().getFirst().start()) == '"';
    step =
        document.entries().stream()
            .map(entry -> entry.value(Node.Shape.MAPPING))
            .filter(inner -> inner != null && !inner.bracketed())
            .map(inner -> Math.clamp(requireNonNull(inner).column() - document.column(), 1, 8))
            .findFirst()
            .orElse(2);
  }

  /** Sets a field, and makes the mappings that lead to it. */
  String put(Node mapping, List<String> path, Object value) {
    Entry entry = mapping.get(path.getFirst());
    Node inner = entry == null ? null : entry.value(Node.Shape.MAPPING);
    List<String> rest = path.subList(1, path.size());
    if (inner != null && !rest.isEmpty()) {
      return put(inner, rest, value);
    }
    Object nested = value;
    for (String name : rest.reversed()) {
      nested = Map.of(name, nested);
    }
    if (entry != null) {
      return replace(entry, nested);
    }
    String field = field(path.getFirst(), nested, mapping.column());
    return insert(mapping, positionFor(mapping, path.getFirst()), List.of(field));
  }

  private int positionFor(Node mapping, String name) {
    int rank = ORDER.indexOf(name);
    int position = rank < 0 ? mapping.entries().size() : 0;
    for (int i = 0; i < mapping.entries().size(); i++) {
      int other = ORDER.indexOf(mapping.entries().get(i).name());
      position = other >= 0 && other < rank ? i + 1 : position;
    }
    return wary && position > 0 && position == mapping.entries().size() ? position - 1 : position;
  }

  String insertItems(Node list, int index, List<?> items) {
    Node model =
        list.entries().isEmpty() ? null : list.entries().get(Math.max(0, index - 1)).value();
    char style = allQuoted(list) ? styleOf(model) : ANY_STYLE;
    boolean flow = list.bracketed() || (model != null && model.bracketed());
    return insert(
        list,
        index,
        items.stream()
            .map(
                item ->
                    (list.bracketed() ? "" : "- ")
                        + (flow || !(item instanceof Map)
                            ? inline(item, style)
                            : fields((Map<?, ?>) item, list.column() + 2)))
            .toList());
  }

  private boolean allQuoted(Node list) {
    return list.entries().stream().allMatch(item -> "\"'".indexOf(styleOf(item.value())) >= 0);
  }

  private String insert(Node owner, int index, List<String> entries) {
    if (owner.bracketed()) {
      return Splices.insert(outline, owner, index, entries, ",");
    }
    String gap = "\n" + " ".repeat(owner.column());
    String joined = String.join(gap, entries);
    if (index == 0) {
      int at = owner.entries().getFirst().start();
      return splice(at, at, joined + gap);
    }
    int at = Lines.end(text, owner.entries().get(index - 1).end());
    return splice(at, at, gap + joined);
  }

  /** Replaces a single value or none. A comment after it stays on its line. */
  String replace(Entry entry, Object value) {
    Node old = entry.value();
    char style = styleOf(old);
    if (entry.owner().bracketed()) {
      return old == null
          ? splice(entry.valueFrom(), entry.valueFrom(), " " + inline(value, style))
          : splice(old.start(), old.end(), inline(value, style));
    }
    boolean wasBlock = style == '|' || style == '>';
    int oldEnd =
        old == null
            ? entry.valueFrom()
            : wasBlock ? requireNonNull(outline.tokenAt(old.start())).end() : old.end();
    int lineEnd = Lines.end(text, oldEnd);
    int end = old != null && wasBlock ? Math.max(lineEnd, old.end()) : lineEnd;
    int column = entry.owner().column();
    String written =
        after(value, column, style, old != null && wasBlock ? stepOfBlock(old, column) : step);
    int head = Lines.end(written, 0);
    String comment = Lines.isLast(text, oldEnd) ? "" : text.substring(oldEnd, lineEnd);
    String whole = written.substring(0, head) + comment + written.substring(head);
    return old == null || head == 0
        ? splice(entry.valueFrom(), end, whole)
        : splice(old.start(), end, whole.substring(1));
  }

  private int stepOfBlock(Node block, int keyColumn) {
    int first = Lines.next(text, block.start());
    int found = Lines.skipSpaces(text, first) - first - keyColumn;
    return first < block.end() && found >= 1 && found <= 8 ? found : step;
  }

  /**
   * Removes a field, and the mappings that hold nothing else, short of the document's own fields.
   */
  String remove(Entry entry) {
    Entry parent = entry.owner().parent();
    boolean alone = entry.owner().entries().size() == 1;
    return alone && parent != null && parent.owner().parent() != null
        ? remove(parent)
        : Splices.remove(outline, entry);
  }

  /** {@code column} is -1 between brackets. */
  private String field(String name, Object value, int column) {
    return inline(name, ANY_STYLE)
        + ":"
        + (column < 0 ? " " + inline(value, ANY_STYLE) : after(value, column, ANY_STYLE, step));
  }

  private String fields(Map<?, ?> fields, int column) {
    return fields.entrySet().stream()
        .map(field -> field(field.getKey().toString(), field.getValue(), column))
        .collect(joining(column < 0 ? ", " : "\n" + " ".repeat(column)));
  }

  /** What follows the colon of a key in this column. */
  private String after(Object value, int column, char style, int blockStep) {
    String nextLine = "\n" + " ".repeat(column + step);
    return switch (value) {
      case Map<?, ?> fields -> nextLine + fields(fields, column + step);
      case List<?> items when items.getFirst() instanceof Map ->
          items.stream()
              .map(item -> nextLine + "- " + fields((Map<?, ?>) item, column + step + 2))
              .collect(joining());
      case String string
          when !wary && (string.contains("\n") || style == '|') && YamlScalars.fitsBlock(string) ->
          " " + YamlScalars.block(string, column, blockStep);
      default -> " " + inline(value, style);
    };
  }

  private String inline(Object value, char style) {
    return switch (value) {
      case Bare bare -> bare.word();
      case Map<?, ?> fields -> "{" + fields(fields, -1) + "}";
      case List<?> items ->
          items.stream().map(item -> inline(item, style)).collect(joining(", ", "[", "]"));
      default -> YamlScalars.inline(value.toString(), json ? '"' : style);
    };
  }

  private char styleOf(@Nullable Node value) {
    return value == null ? ANY_STYLE : text.charAt(value.start());
  }

  private String splice(int start, int end, String lines) {
    // A block at the very end needs a line break to end with one.
    boolean opensEnd = end == text.length() && lines.contains("\n") && lines.contains("|");
    return new Edit(
            start, end, (opensEnd ? lines + "\n" : lines).replace("\n", Lines.delimiter(text)))
        .applyTo(text);
  }
}
