package dev.anole.eclipse.editor.jdl;

import static java.util.stream.Collectors.joining;

import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Quotes;
import dev.anole.eclipse.editor.text.Splices;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes attributes into an ad in the layout of those that it has. Each method gives the whole new
 * text.
 */
final class JdlWriter {
  private JdlWriter() {}

  static String quote(String value) {
    return Quotes.around(
        value, letter -> letter < ' ' ? "\\%03o".formatted((int) letter) : letter.toString());
  }

  static String list(List<String> items) {
    return items.stream().map(JdlWriter::quote).collect(joining(", ", "{", "}"));
  }

  /** {@code ad} is null in a file that has nothing but comments. */
  static String put(Outline outline, @Nullable Node ad, String name, String written) {
    String text = outline.text();
    String newline = Lines.delimiter(text);
    String value = written.replace("\n", newline);
    if (ad == null) {
      return text
          + (Lines.column(text, text.length()) == 0 ? "" : newline)
          + name
          + " = "
          + value
          + ";"
          + newline;
    }
    Entry entry = ad.getInAnyCase(name);
    if (entry == null) {
      return Splices.insert(
          outline,
          ad,
          ad.entries().size(),
          List.of(name + padding(text, ad, name) + "= " + value),
          ";");
    }
    Node old = entry.value();
    return (old == null
            ? new Edit(entry.valueFrom(), entry.valueFrom(), " " + value)
            : new Edit(old.start(), old.end(), value))
        .applyTo(text);
  }

  /** Lines the equals sign up with the others, if they are. */
  private static String padding(String text, Node ad, String name) {
    Set<Integer> widths =
        ad.entries().stream()
            .map(entry -> entry.valueFrom() - 1 - entry.start())
            .collect(Collectors.toSet());
    boolean aligned =
        widths.size() == 1
            && ad.entries().stream().anyMatch(entry -> text.startsWith("  ", entry.nameEnd()));
    return " ".repeat(aligned ? Math.max(1, widths.iterator().next() - name.length()) : 1);
  }

  /** A single value stands for a list of one, and gets its braces here. */
  static String insertItems(Outline outline, Node value, int index, List<String> items) {
    List<String> quoted = new ArrayList<>(items.stream().map(JdlWriter::quote).toList());
    if (value.shape() == Node.Shape.LIST) {
      return Splices.insert(outline, value, index, quoted, ",");
    }
    quoted.add(index == 0 ? quoted.size() : 0, outline.textOf(value));
    return new Edit(value.start(), value.end(), "{" + String.join(", ", quoted) + "}")
        .applyTo(outline.text());
  }
}
