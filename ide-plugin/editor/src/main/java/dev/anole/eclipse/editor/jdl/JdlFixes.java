package dev.anole.eclipse.editor.jdl;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Remedy;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.Fix;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Splices;
import dev.anole.eclipse.editor.text.Token;
import java.util.ArrayList;
import java.util.List;

/** Carries out a diagnostic's suggestion and remedy in JDL. */
final class JdlFixes {
  private final Outline outline;
  private final String text;
  private final Token token;
  private final List<Fix> fixes = new ArrayList<>();

  private JdlFixes(Outline outline, Token token) {
    this.outline = outline;
    this.token = token;
    text = outline.text();
  }

  static List<Fix> of(Outline outline, Finding finding) {
    Token token = outline.tokenAt(finding.start());
    if (token == null) {
      return List.of();
    }
    JdlFixes found = new JdlFixes(outline, token);
    String suggestion = finding.diagnostic().suggestion();
    Remedy remedy = finding.diagnostic().remedy();
    // What an expression computes is reported at that expression, which must not be overwritten.
    boolean single = token.end() == finding.end() && !outline.textOf(token).contains("_PARAM_");
    if (suggestion != null && single) {
      found.suggest(suggestion);
    }
    if (remedy != null) {
      found.carryOut(remedy, single && token.kind() == Token.Kind.STRING);
    }
    return found.fixes.stream().distinct().toList();
  }

  /** A suggestion is a name, a string in quotes, or the path of a local file. */
  private void suggest(String suggestion) {
    String written = outline.textOf(token);
    boolean string = token.kind() == Token.Kind.STRING;
    if (string && suggestion.startsWith("\"")) {
      changeTo(suggestion);
    } else if (string) {
      // The path may start with InputSandboxBaseURI, and only its last name differs.
      int name = Math.max(0, Math.max(written.lastIndexOf('/'), written.lastIndexOf('\\'))) + 1;
      changeTo(
          written.substring(0, name)
              + JdlWriter.quote(suggestion.substring(suggestion.lastIndexOf('/') + 1))
                  .substring(1));
    } else if (suggestion.matches("\\w+") && Nearest.to(written, List.of(suggestion)) != null) {
      changeTo(suggestion);
    }
  }

  private void carryOut(Remedy remedy, boolean atString) {
    Entry entry = outline.entryAt(token.start());
    switch (remedy) {
      case Remedy.Remove remove when entry != null && entry.start() == token.start() ->
          offer("Remove " + entry.name(), Splices.remove(outline, entry));
      case Remedy.Add add -> {
        Node ad =
            token.kind() == Token.Kind.KEY && entry != null
                ? entry.owner()
                : entry != null
                    ? entry.value(Node.Shape.MAPPING)
                    : outline.rootBefore(token.start());
        String name = add.path().getFirst();
        if (ad != null && ad.getInAnyCase(name) == null) {
          offer("Add " + name, JdlWriter.put(outline, ad, name, JdlWriter.quote(add.value())));
        }
      }
      case Remedy.Include include when atString && entry != null && !entry.isItem() ->
          include(entry.owner(), include);
      case Remedy.Choose choose when atString ->
          choose.values().forEach(value -> changeTo(JdlWriter.quote(value)));
      case Remedy.Append append ->
          fixes.add(
              new Fix(
                  "Insert " + append.text(),
                  text,
                  new Edit(token.end(), token.end(), append.text())));
      default -> {}
    }
  }

  private void include(Node ad, Remedy.Include include) {
    String label = "Add " + Findings.quote(include.item()) + " to " + include.attribute();
    Entry list = ad.getInAnyCase(include.attribute());
    Node value = list == null ? null : list.value();
    if (value != null) {
      offer(
          label,
          JdlWriter.insertItems(
              outline,
              value,
              value.shape() == Node.Shape.LIST ? value.entries().size() : 1,
              List.of(include.item())));
    } else if (ad.parent() == null) {
      // In a node, a new list would hide the one that it inherits.
      offer(
          label,
          JdlWriter.put(outline, ad, include.attribute(), JdlWriter.list(List.of(include.item()))));
    }
  }

  private void changeTo(String written) {
    fixes.add(new Fix("Change to " + written, text, new Edit(token.start(), token.end(), written)));
  }

  private void offer(String label, String fixed) {
    fixes.add(Fix.of(label, text, fixed));
  }
}
