package dev.anole.eclipse.editor.jdl;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.jdl.Vocabulary;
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
import org.jspecify.annotations.Nullable;

/** gLite's Job Description Language. */
public final class Jdl implements Language {
  @Override
  public Outline scan(String text, int start, int end) {
    return JdlScanner.scan(text);
  }

  @Override
  public List<Proposal> complete(Outline outline, int offset) {
    return JdlCompletion.at(outline, offset);
  }

  @Override
  public Optional<Help> help(Outline outline, int offset) {
    return JdlCompletion.help(outline, offset);
  }

  @Override
  public List<Fix> fixes(Outline outline, Finding finding) {
    return JdlFixes.of(outline, finding);
  }

  @Override
  public List<Fix> assists(Outline outline) {
    return List.of();
  }

  @Override
  public String indentationAfter(Outline outline, int offset) {
    String text = outline.text();
    int lineStart = Lines.start(text, offset);
    String same = text.substring(lineStart, Math.min(offset, Lines.skipSpaces(text, lineStart)));
    List<Token> before = outline.tokensIn(lineStart, offset);
    boolean opens = !before.isEmpty() && before.getLast().kind() == Token.Kind.OPEN;
    return same + (!opens ? "" : same.startsWith("\t") ? "\t" : "  ");
  }

  @Override
  public boolean forbidsTabs() {
    return false;
  }

  @Override
  public List<String> commentMarks() {
    return List.of("#", "//");
  }

  @Override
  public List<FormField> fields() {
    return JdlForm.FIELDS;
  }

  @Override
  public List<JobText> jobs(Outline outline) {
    List<Node> roots = outline.roots();
    if (roots.isEmpty() || (roots.size() == 1 && roots.getFirst().getInAnyCase("Nodes") == null)) {
      return List.of(new JobText("", 0, outline.text().length()));
    }
    List<JobText> jobs = new ArrayList<>();
    for (Node root : roots) {
      Entry nodes = root.getInAnyCase("Nodes");
      Node holder = nodes == null ? null : nodes.value();
      if (holder == null) {
        addJob(outline, root, "", jobs);
      } else {
        holder
            .entries()
            .forEach(node -> addJob(outline, node.value(Node.Shape.MAPPING), node.name(), jobs));
      }
    }
    return jobs;
  }

  /** A node has its job in Description, in another file, or in itself. */
  private static void addJob(
      Outline outline, @Nullable Node node, String name, List<JobText> jobs) {
    if (node == null || node.getInAnyCase("File") != null) {
      return;
    }
    Entry description = node.getInAnyCase("Description");
    Node job = description == null ? node : description.value(Node.Shape.MAPPING);
    Entry label = node.getInAnyCase("NodeName");
    Node given = label == null ? null : label.value();
    if (job != null) {
      Node top = requireNonNull(outline.rootBefore(job.start()));
      List<String> inherited =
          Vocabulary.INHERITED.stream().filter(each -> top.getInAnyCase(each) != null).toList();
      String title = given == null ? name : outline.textOf(given).replace("\"", "");
      jobs.add(new JobText(title, job.start(), job.end(), inherited));
    }
  }

  @Override
  public JobForm form(String job) {
    return new JdlForm(job);
  }
}
