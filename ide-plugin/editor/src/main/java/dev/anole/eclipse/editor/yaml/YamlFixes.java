package dev.anole.eclipse.editor.yaml;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.manifest.ManifestText;
import dev.anole.crds.formats.manifest.Schema;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.Fix;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Splices;
import dev.anole.eclipse.editor.text.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a diagnostic's suggestion and remedy in a manifest. */
final class YamlFixes {
  private final Outline outline;
  private final String text;
  private final Finding finding;
  private final List<Fix> fixes = new ArrayList<>();

  private YamlFixes(Outline outline, Finding finding) {
    this.outline = outline;
    this.finding = finding;
    text = outline.text();
  }

  static List<Fix> of(Outline outline, Finding finding) {
    YamlFixes found = new YamlFixes(outline, finding);
    String suggestion = finding.diagnostic().suggestion();
    Remedy remedy = finding.diagnostic().remedy();
    if (suggestion != null) {
      found.changeTo(suggestion);
    }
    if (remedy != null) {
      found.carryOut(remedy);
    }
    return found.fixes.stream().distinct().toList();
  }

  private void carryOut(Remedy remedy) {
    Entry entry = outline.entryAt(finding.start());
    Node value = valueHere();
    switch (remedy) {
      case Remedy.Remove remove when entry != null && entry.start() == finding.start() ->
          offer("Remove " + Findings.quote(entry.name()), Splices.remove(outline, entry));
      case Remedy.Add add when entry != null -> add(entry, add);
      case Remedy.Choose choose -> choose.values().forEach(this::changeTo);
      case Remedy.Quote quote when value != null && outline.textOf(value).matches("[-+.\\w]+") ->
          replace("Put " + outline.textOf(value) + " in quotes", '"' + outline.textOf(value) + '"');
      case Remedy.Replace replace when replace.text().isBlank() ->
          replace("Change to a plain space", replace.text());
      case Remedy.Replace replace when value != null && value.end() == finding.end() ->
          replace("Change to " + replace.text(), replace.text());
      case Remedy.Untab untab -> untab.widths().forEach(width -> fixes.add(untab(text, width)));
      default -> {}
    }
  }

  private void changeTo(String word) {
    String label = "Change to " + Findings.quote(word);
    Token token = outline.tokenAt(finding.start());
    Node value = valueHere();
    if (token != null && token.kind() == Token.Kind.KEY) {
      Entry entry = outline.entryAt(finding.start());
      if (entry != null && entry.owner().get(word) == null) {
        replace(label, YamlScalars.inline(word, text.charAt(token.start())));
      }
    } else if (value != null) {
      Entry entry = requireNonNull(value.parent());
      // A name that is made from generateName is reported at that field.
      if (!entry.name().equals("generateName")) {
        offer(label, writer().replace(entry, word));
      }
    }
  }

  private @Nullable Node valueHere() {
    Entry entry = outline.entryAt(finding.start());
    Node value = entry == null ? null : entry.value(Node.Shape.VALUE);
    return value != null && value.start() == finding.start() ? value : null;
  }

  /** The place is that of a mapping's name, or else of the start of one that has no name. */
  private void add(Entry entry, Remedy.Add add) {
    String first = add.path().getFirst();
    Schema named = Schemas.of(outline, entry);
    Node mapping = entry.owner();
    List<String> path = new ArrayList<>(add.path());
    if (entry.isItem()) {
      mapping = entry.value(Node.Shape.MAPPING);
    } else if (named != null && named.fields().containsKey(first)) {
      path.addFirst(entry.name());
    }
    Entry holder = mapping == null || path.size() == 1 ? null : mapping.get(path.getFirst());
    Node held = holder == null ? null : holder.value();
    if (mapping != null && (held == null || held.shape() == Node.Shape.MAPPING)) {
      String value = add.value();
      boolean bare = value.isEmpty() || FormField.Kind.NUMBER.takesBare(value);
      offer(
          "Add " + Findings.quote(add.path().getLast() + (value.isEmpty() ? "" : ": " + value)),
          writer()
              .put(
                  mapping,
                  path,
                  bare && !first.equals("metadata") ? new YamlWriter.Bare(value) : value));
    }
  }

  private YamlWriter writer() {
    return new YamlWriter(outline, requireNonNull(outline.rootBefore(finding.start())), false);
  }

  private void replace(String label, String replacement) {
    fixes.add(new Fix(label, text, new Edit(finding.start(), finding.end(), replacement)));
  }

  private void offer(String label, String fixed) {
    fixes.add(Fix.of(label, text, fixed));
  }

  static boolean isIndentedWithTabs(Outline outline) {
    String text = outline.text();
    return text.contains("\t")
        && outline.tokens().stream()
            .anyMatch(
                token ->
                    (token.kind() == Token.Kind.KEY || token.kind() == Token.Kind.PUNCTUATION)
                        && Lines.isFirst(text, token.start())
                        && Lines.indentation(text, token.start()).contains("\t"));
  }

  static Fix untab(String text, int width) {
    StringBuilder spaced = new StringBuilder();
    int at = 0;
    for (String line : ManifestText.linesWithoutTabs(text, width)) {
      int next = Lines.next(text, at);
      spaced.append(line).append(text, Lines.end(text, at), next);
      at = next;
    }
    return Fix.of("Convert tabs to " + width + " spaces", text, spaced.toString());
  }
}
