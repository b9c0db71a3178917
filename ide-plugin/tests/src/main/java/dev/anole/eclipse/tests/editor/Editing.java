package dev.anole.eclipse.tests.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.editor.problems.Markers;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.ui.IFileEditorInput;

/** An open job editor. */
record Editing(JobEditor editor, Area area) {
  static final String JOB =
      """
      apiVersion: mpi.anole.dev/v1
      kind: MPIJob
      metadata:
        name: heat
      spec:
        image: anole/examples:dev
        command: [heat, --steps, "5000"]
        workers: 4  # pods at the start
      """;

  static Editing open(IProject project, String name, String text) throws CoreException {
    return open(Workspace.write(project, name, text));
  }

  static Editing open(IFile file) {
    Area area = Area.editor(file).activate();
    return new Editing((JobEditor) Ui.get(() -> Ui.page().getActiveEditor()), area);
  }

  IFile file() {
    return ((IFileEditorInput) editor.getEditorInput()).getFile();
  }

  String text() {
    return Ui.get(() -> editor.source().document().get());
  }

  void awaitText(String text) {
    Ui.eventually().untilAsserted(() -> assertThat(text()).isEqualTo(text));
  }

  void replace(String old, String replacement) {
    int at = text().indexOf(old);
    Ui.run(() -> editor.source().document().replace(at, old.length(), replacement));
  }

  void caretAt(int offset) {
    Ui.run(
        () -> {
          editor.source().selectAndReveal(offset, 0);
          editor.setFocus();
        });
  }

  void close() {
    Ui.run(() -> Ui.page().closeEditor(editor, false));
  }

  static List<IMarker> markers(IFile file) throws CoreException {
    return List.of(file.findMarkers(Markers.TYPE, false, IResource.DEPTH_ZERO));
  }

  /** Waits until the file's markers underline exactly these parts of {@code text}. */
  static void awaitMarked(IFile file, String text, String... parts) {
    Ui.eventually()
        .ignoreExceptionsInstanceOf(IndexOutOfBoundsException.class)
        .untilAsserted(
            () ->
                assertThat(
                        markers(file).stream()
                            .map(
                                marker ->
                                    marker.getAttribute(IMarker.CHAR_START, -1) < 0
                                        ? ""
                                        : text.substring(
                                            marker.getAttribute(IMarker.CHAR_START, 0),
                                            marker.getAttribute(IMarker.CHAR_END, -1))))
                    .containsExactlyInAnyOrder(parts));
  }

  void awaitMarked(String... parts) {
    Ui.until(
        "the text is checked",
        () -> editor.source().report().text().equals(editor.source().document().get()));
    awaitMarked(file(), text(), parts);
  }
}
