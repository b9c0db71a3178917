package dev.anole.eclipse.editor.yaml;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.formats.manifest.Schema;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Help;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Proposal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Proposes keys and values. It puts a stand-in where the caret is and scans again, which tells what
 * a finished word would be there, however broken the rest is.
 */
final class YamlCompletion {
  private static final String STEP = "  ";

  private final String text;
  private final int start;
  private final int end;
  private final boolean quoted;

  private YamlCompletion(String text, int offset) {
    this.text = text;
    int first = offset;
    while (first > 0 && isInWord(text.charAt(first - 1))) {
      first--;
    }
    int last = offset;
    while (last < text.length() && isInWord(text.charAt(last))) {
      last++;
    }
    start = first;
    end = last;
    quoted = first > 0 && "\"'".indexOf(text.charAt(first - 1)) >= 0;
  }

  static List<Proposal> at(String text, int offset) {
    YamlCompletion completion = new YamlCompletion(text, offset);
    String typed = text.substring(completion.start, offset);
    return Proposal.fitting(completion.proposals(), typed.equals("-") ? "" : typed);
  }

  private static boolean isInWord(char letter) {
    return Character.isLetterOrDigit(letter) || "-_./".indexOf(letter) >= 0;
  }

  private List<Proposal> proposals() {
    boolean afterColon = text.startsWith(":", start - 1);
    int at = quoted ? start - 1 : afterColon ? start + 1 : start;
    // "M" keeps a kind that is being typed from passing for another one.
    Outline asWord = probe(afterColon ? " M" : "M");
    Entry entry = asWord.entryAt(at);
    if (entry != null && !entry.isItem() && entry.start() == at) {
      return keys(asWord, entry, true);
    }
    Node value = entry == null ? null : entry.value();
    if (entry != null
        && value != null
        && value.start() == at
        && (entry.owner().bracketed() || entry.start() >= Lines.start(text, start))) {
      Schema schema = Schemas.of(asWord, entry);
      if (schema == null
          || !entry.isItem()
          || entry.owner().bracketed()
          || !schema.type().equals("object")) {
        return schema == null ? List.of() : values(entry.name(), schema, afterColon ? " " : "");
      }
    }
    Outline asKey = probe("M: ");
    Entry key = asKey.entryAt(start);
    return key != null && key.start() == start && !key.isItem() && !continuesValue(key)
        ? keys(asKey, key, false)
        : List.of();
  }

  /** As in "image: a b", where the stand-in only looks like a key. */
  private boolean continuesValue(Entry key) {
    Entry parent = key.owner().parent();
    return !key.owner().bracketed()
        && parent != null
        && !parent.isItem()
        && parent.start() >= Lines.start(text, start);
  }

  private Outline probe(String standIn) {
    return YamlScanner.scan(new Edit(start, end, standIn).applyTo(text), start, start);
  }

  private List<Proposal> values(String name, Schema schema, String lead) {
    Help help = Schemas.help(name, schema, false);
    return schema.choices().stream()
        .map(value -> Proposal.of(value, start, end, lead + value, false, help))
        .toList();
  }

  private List<Proposal> keys(Outline outline, Entry standIn, boolean nameOnly) {
    Node mapping = standIn.owner();
    Schema schema = Schemas.of(outline, mapping);
    List<Proposal> proposals = new ArrayList<>();
    if (schema == null) {
      return proposals;
    }
    boolean fresh = !nameOnly && !mapping.bracketed();
    if (fresh && mapping.parent() == null && mapping.entries().size() == 1) {
      proposals.add(wholeJob());
    }
    for (String name : absentFirstRequired(schema, mapping)) {
      Schema field = requireNonNull(schema.fields().get(name));
      String template = nameOnly ? name : name + ":" + opening(field, mapping.bracketed(), 0);
      proposals.add(
          key(
              name,
              template,
              !nameOnly && leadsOn(field),
              Schemas.help(name, field, schema.required().contains(name))));
    }
    if (fresh && Lines.isFirst(text, start)) {
      proposals.addAll(items(schema.type().equals("array") ? schema : listAbove(outline, standIn)));
    }
    return proposals;
  }

  private static List<String> absentFirstRequired(Schema schema, Node mapping) {
    return schema.fields().keySet().stream()
        .filter(name -> mapping.get(name) == null)
        .sorted(Comparator.comparing(name -> !schema.required().contains(name)))
        .toList();
  }

  /** A list whose dashes stand in this very column, under its key. */
  private static @Nullable Schema listAbove(Outline outline, Entry standIn) {
    Entry above = standIn.owner().entryBefore(standIn.start() - 1);
    Node list = above == null ? null : above.value(Node.Shape.LIST);
    return above != null && list != null && list.column() == standIn.owner().column()
        ? Schemas.of(outline, above)
        : null;
  }

  private List<Proposal> items(@Nullable Schema list) {
    Schema item = list == null ? null : list.element();
    if (list == null || item == null) {
      return List.of();
    } else if (item.fields().isEmpty()) {
      return List.of(key("- ", "- ", false, Schemas.help("New item", list, false)));
    }
    return item.fields().entrySet().stream()
        .sorted(
            Comparator.comparing(
                field ->
                    !item.required().contains(field.getKey()) && !field.getKey().equals("name")))
        .map(
            field ->
                key(
                    "- " + field.getKey(),
                    "- " + field.getKey() + ":" + opening(field.getValue(), false, 2),
                    leadsOn(field.getValue()),
                    Schemas.help(
                        field.getKey(),
                        field.getValue(),
                        item.required().contains(field.getKey()))))
        .toList();
  }

  /** What follows the colon of a new key that stands {@code shift} columns after the word. */
  private String opening(Schema field, boolean flow, int shift) {
    String nextLine = Lines.delimiter(text) + " ".repeat(Lines.column(text, start) + shift) + STEP;
    Schema item = field.element();
    return switch (field.type()) {
      case "object" -> flow ? " {|}" : nextLine;
      case "array" -> flow || item == null || item.fields().isEmpty() ? " [|]" : nextLine + "- ";
      default -> " ";
    };
  }

  private static boolean leadsOn(Schema field) {
    Schema item = field.element();
    return !field.choices().isEmpty()
        || !field.fields().isEmpty()
        || (item != null && !item.fields().isEmpty());
  }

  private Proposal key(String label, String template, boolean continues, Help help) {
    return Proposal.of(label, start, end, template, continues, help);
  }

  private Proposal wholeJob() {
    String job =
        """
        apiVersion: %s/v1
        kind: MPIJob
        metadata:
          name: |
        spec:
          image: %s
          command: []
          workers: 2"""
            .formatted(MpiJob.GROUP, Site.DEFAULT.toolchainImage());
    return key(
        "MPIJob",
        job.replace("\n", Lines.delimiter(text)),
        false,
        new Help("MPIJob", "a whole manifest", "The fields that every job has."));
  }
}
