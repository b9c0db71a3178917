package dev.anole.eclipse.editor;

import dev.anole.crds.Site;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.eclipse.editor.form.FormModel;
import dev.anole.eclipse.editor.jdl.Jdl;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Proposal;
import dev.anole.eclipse.editor.text.Token;
import dev.anole.eclipse.editor.yaml.Yaml;
import java.nio.file.Path;
import java.util.List;

/** Shorthands for tests of the languages. In a text, "‸" is the caret. */
final class Texts {
  static final Language YAML = new Yaml();
  static final Language JDL = new Jdl();

  static final String HEAD =
      "apiVersion: mpi.anole.dev/v1\nkind: MPIJob\nmetadata:\n  name: heat\n";
  static final String JOB = HEAD + "spec:\n  image: heat\n  command: [heat]\n  workers: 2\n";

  private Texts() {}

  static List<Proposal> proposals(Language language, String marked) {
    return language.complete(language.scan(marked.replace("‸", "")), marked.indexOf('‸'));
  }

  static List<String> labels(Language language, String marked) {
    return proposals(language, marked).stream().map(Proposal::label).toList();
  }

  static String completed(Language language, String marked, String label) {
    Proposal proposal =
        proposals(language, marked).stream()
            .filter(each -> each.label().equals(label))
            .findFirst()
            .orElseThrow();
    return new StringBuilder(proposal.edit().applyTo(marked.replace("‸", "")))
        .insert(proposal.edit().start() + proposal.caret(), '‸')
        .toString();
  }

  static List<Finding> findings(String text, Path file) {
    return Finding.locate(
        JobFiles.read(text, file, ReadOptions.of(Site.DEFAULT).lenient()).diagnostics(),
        file,
        text);
  }

  static FormField field(Language language, String name) {
    return language.fields().stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static FormModel form(Language language, String text) {
    return new FormModel(language, language.scan(text), 0);
  }

  static List<String> tokens(Language language, String text, Token.Kind kind) {
    Outline outline = language.scan(text);
    return outline.tokens().stream()
        .filter(token -> token.kind() == kind)
        .map(outline::textOf)
        .toList();
  }
}
