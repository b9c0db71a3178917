package dev.anole.eclipse.editor.yaml;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.manifest.Schema;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.Fix;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.Help;
import dev.anole.eclipse.editor.text.JobForm;
import dev.anole.eclipse.editor.text.JobText;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Proposal;
import dev.anole.eclipse.editor.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MPIJob manifests. */
public final class Yaml implements Language {
  private static final Pattern DASHES = Pattern.compile("[ \t]*+(?:- ++)*+");

  @Override
  public Outline scan(String text, int start, int end) {
    return YamlScanner.scan(text, start, end);
  }

  @Override
  public List<Proposal> complete(Outline outline, int offset) {
    return YamlCompletion.at(outline.text(), offset);
  }

  @Override
  public Optional<Help> help(Outline outline, int offset) {
    Token token = outline.tokenAt(offset);
    Entry entry = outline.entryAt(offset);
    if (token == null || entry == null || token.kind() == Token.Kind.COMMENT) {
      return Optional.empty();
    }
    Schema schema = Schemas.of(outline, entry);
    Schema owner = Schemas.of(outline, entry.owner());
    if (schema == null
        || owner == null
        || (token.kind() != Token.Kind.KEY && schema.choices().isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(Schemas.help(entry.name(), schema, owner.required().contains(entry.name())));
  }

  @Override
  public List<Fix> fixes(Outline outline, Finding finding) {
    return YamlFixes.of(outline, finding);
  }

  @Override
  public List<Fix> assists(Outline outline) {
    // Beside lines with spaces a tab's width matters, and a diagnostic says which fit.
    boolean onlyTabs =
        YamlFixes.isIndentedWithTabs(outline)
            && outline.text().lines().noneMatch(line -> line.matches(" +[^ #].*"));
    try {
      return onlyTabs ? List.of(YamlFixes.untab(outline.text(), 2)) : List.of();
    } catch (Findings.Stop noJobFile) {
      return List.of();
    }
  }

  @Override
  public String indentationAfter(Outline outline, int offset) {
    String text = outline.text();
    int lineStart = Lines.start(text, offset);
    String same = text.substring(lineStart, Math.min(offset, Lines.skipSpaces(text, lineStart)));
    List<Token> before =
        outline.tokensIn(lineStart, offset).stream()
            .filter(token -> token.kind() != Token.Kind.COMMENT)
            .toList();
    if (before.isEmpty()
        || before.getFirst().start() < lineStart
        || (before.getFirst().start() == lineStart && !same.isEmpty())) {
      return same; // Within a block of text.
    }
    Matcher dashes = DASHES.matcher(text).region(lineStart, offset);
    String ofKey = dashes.lookingAt() ? dashes.group().replace('-', ' ') : same;
    Token last = before.getLast();
    boolean hasKey = before.stream().anyMatch(token -> token.kind() == Token.Kind.KEY);
    boolean opens =
        last.kind() == Token.Kind.OPEN
            || (last.kind() != Token.Kind.STRING
                && outline.textOf(last).matches(":|[|>][-+1-9]*|&.*"));
    return (hasKey && !text.startsWith("{", lineStart + ofKey.length()) ? ofKey : same)
        + (opens ? "  " : "");
  }

  @Override
  public boolean forbidsTabs() {
    return true;
  }

  @Override
  public List<String> commentMarks() {
    return List.of("#");
  }

  @Override
  public List<FormField> fields() {
    return YamlForm.FIELDS;
  }

  @Override
  public List<JobText> jobs(Outline outline) {
    List<JobText> jobs = new ArrayList<>();
    int start = 0;
    for (Token token : outline.tokens()) {
      if (token.kind() == Token.Kind.MARKER) {
        job(outline, start, token.start()).ifPresent(jobs::add);
        start = token.end();
      }
    }
    job(outline, start, outline.text().length()).ifPresent(jobs::add);
    return jobs;
  }

  private static Optional<JobText> job(Outline outline, int start, int end) {
    Node root = outline.rootBefore(end - 1);
    return root != null
            && root.start() >= start
            && root.shape() == Node.Shape.MAPPING
            && Schemas.mayBeJob(outline, root)
        ? Optional.of(
            new JobText(Schemas.word(outline, root.find(List.of("metadata", "name"))), start, end))
        : Optional.empty();
  }

  @Override
  public JobForm form(String job) {
    return new YamlForm(job);
  }
}
