package dev.anole.eclipse.launch.run;

import static java.util.stream.Collectors.joining;

import dev.anole.client.submit.Recipe;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.Place;
import dev.anole.eclipse.launch.Outputs;
import dev.anole.eclipse.launch.Ui;
import dev.anole.eclipse.launch.links.JobSources;
import dev.anole.eclipse.launch.links.SourceOpener;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;

/** Tells what the reader of job files has found. */
public final class Rejection {
  private static final int MOST_LISTED = 5;

  private Rejection() {}

  /** Opens the first error in its editor, and returns the failure of the launch. */
  public static CoreException show(IFile file, Recipe.Rejected rejected) {
    List<Diagnostic> errors = rejected.errors();
    Place first = errors.getFirst().place();
    IFile culprit =
        new JobSources(file, Map.of()).inWorkspace(first.file()).findFirst().orElse(file);
    Ui.later(() -> SourceOpener.reveal(culprit, first.line()));
    return new CoreException(
        Status.error(
            file.getName()
                + " has errors, so nothing was started.\n\n"
                + errors.stream()
                    .limit(MOST_LISTED)
                    .map(error -> text(file, error))
                    .collect(joining("\n"))
                + (errors.size() > MOST_LISTED
                    ? "\nand " + (errors.size() - MOST_LISTED) + " more"
                    : "")));
  }

  /** As the command prints it when it is run in the file's folder. */
  static String text(IFile file, Diagnostic diagnostic) {
    Path home = Outputs.location(file).getParent();
    return diagnostic.toString().replace(home + File.separator, "");
  }
}
