package dev.anole.eclipse.editor.problems;

import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;

/** Where the findings in a file are shown. */
sealed interface ProblemDisplay permits Markers, Annotations {
  /** In place of those shown before. */
  void show(Report report) throws CoreException;

  /** Empty outside the workspace. */
  Optional<IFile> file();
}
