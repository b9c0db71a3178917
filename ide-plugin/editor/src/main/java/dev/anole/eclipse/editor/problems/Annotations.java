package dev.anole.eclipse.editor.problems;

import dev.anole.eclipse.editor.text.Finding;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModelExtension;

/** Shows findings in the editor of a file outside the workspace, which can have no markers. */
final class Annotations implements ProblemDisplay {
  private final IAnnotationModelExtension model;
  private Annotation[] shown = {};

  Annotations(IAnnotationModelExtension model) {
    this.model = model;
  }

  @Override
  public Optional<IFile> file() {
    return Optional.empty();
  }

  @Override
  public void show(Report report) {
    Map<Annotation, Position> added = new HashMap<>();
    for (Finding finding : report.findings()) {
      String type =
          switch (finding.diagnostic().severity()) {
            case ERROR -> "error";
            case WARNING -> "warning";
            case NOTE -> "info";
          };
      added.put(
          new Annotation("org.eclipse.ui.workbench.texteditor." + type, false, finding.message()),
          new Position(Math.max(0, finding.start()), finding.end() - finding.start()));
    }
    model.replaceAnnotations(shown, added);
    shown = added.keySet().toArray(Annotation[]::new);
  }
}
