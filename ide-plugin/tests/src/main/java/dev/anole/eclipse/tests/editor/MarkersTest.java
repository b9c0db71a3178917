package dev.anole.eclipse.tests.editor;

import static dev.anole.eclipse.tests.editor.Editing.JOB;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.files.Preview;
import dev.anole.crds.Site;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("local")
class MarkersTest {
  private static final String BAD = JOB + "  env: [{name: \"😀😀\", valu: x}]\n  recovery: spawn\n";

  @Test
  void theyAreTheValidatorsDiagnostics(IProject project) throws CoreException {
    Workspace.write(project, "crlf.sh", "#!/bin/sh\r\n");
    Workspace.write(project, "node.jdl", "Executable = \"/a\"; Odd = 1;");
    String crlf = BAD.replace("\n", "\r\n");
    check(project, "good.yaml", JOB.getBytes(UTF_8));
    check(project, "crlf.yaml", crlf.getBytes(UTF_8), "valu", "spawn");
    check(
        project,
        "bom.yaml",
        ("\uFEFF" + JOB.replace("v1", "v2")).getBytes(UTF_8),
        "mpi.anole.dev/v2");
    check(project, "wide.yaml", ("\uFEFF" + crlf).getBytes(UTF_16LE), "valu", "spawn");
    check(project, "latin.yaml", (JOB + "  workingDir: é\n").getBytes(ISO_8859_1), "é");
    check(
        project,
        "packed.yaml",
        (JOB + "  sandbox: {files: [{path: crlf.sh}, {path: absent}]}").getBytes(UTF_8),
        "name",
        "absent");
    check(
        project,
        "job.jdl",
        "Executable = \"/😀\"; Odd = 1;\r\nMyProxyServer = \"a\";".getBytes(UTF_16),
        "Odd",
        "MyProxyServer");
    check(project, "dag.jdl", "Nodes = [ a = [ File = \"node.jdl\" ] ];".getBytes(UTF_8), "");
  }

  private static void check(IProject project, String name, byte[] content, String... marked)
      throws CoreException {
    IFile file = project.getFile(name);
    file.create(content, true, false, null);
    Editing editing = Editing.open(file);
    editing.awaitMarked(marked);
    Path path = file.getLocation().toPath();
    List<String> expected =
        Preview.of(path, ReadOptions.of(Site.DEFAULT)).diagnostics().stream()
            .map(
                each ->
                    each.severity()
                        + (each.place().file().equals(path)
                            ? " " + each.place().line() + " "
                            : " 1 " + each.place() + ": ")
                        + each.sentence())
            .toList();
    assertThat(
            Editing.markers(file).stream()
                .map(
                    marker ->
                        List.of("NOTE", "WARNING", "ERROR")
                                .get(marker.getAttribute(IMarker.SEVERITY, -1))
                            + " "
                            + marker.getAttribute(IMarker.LINE_NUMBER, 0)
                            + " "
                            + marker.getAttribute(IMarker.MESSAGE, "")))
        .as(name)
        .containsExactlyInAnyOrderElementsOf(expected);
    editing.close();
  }

  @Test
  void theyFollowTypingRevertingAndClosing(IProject project) throws CoreException {
    String saved = JOB + "  spare: 1\n";
    Editing editing = Editing.open(project, "job.yaml", saved);
    IFile file = editing.file();
    editing.awaitMarked("spare");
    editing.replace("spare", "# a comment\n  rank");
    editing.awaitMarked("rank");
    Ui.run(editing.editor().source()::doRevertToSaved);
    editing.awaitMarked("spare");
    editing.replace("spare", "spares");
    editing.awaitMarked();
    editing.close();
    Editing.awaitMarked(file, saved, "spare");

    Workspace.write(project, "job.yaml", BAD);
    Editing.awaitMarked(file, BAD, "valu", "spawn");
    file.move(IPath.fromPortableString("moved.yaml"), true, null);
    Editing.awaitMarked(Workspace.write(project, "moved.yaml", saved), saved, "spare");
    Editing.awaitMarked(Workspace.write(project, "moved.yaml", "no: job\n"), "no: job\n");
  }

  @Test
  void savingAnOldEncodingLosesNoLetter(IProject project) throws CoreException {
    String text = "# Müller\nExecutable = \"/é\";\n";
    IFile file = project.getFile("old.jdl");
    file.create(text.getBytes(ISO_8859_1), true, false, null);
    Editing editing = Editing.open(file);
    editing.awaitMarked("\"/é\"");
    editing.replace("# ", "// ");
    Ui.run(() -> editing.editor().doSave(new NullProgressMonitor()));
    assertThat(new String(file.readAllBytes(), UTF_8)).isEqualTo(text.replace("# ", "// "));
    editing.awaitMarked();
  }

  @Test
  void theyFollowTheSandbox(IProject project) throws CoreException, IOException {
    Editing editing =
        Editing.open(
            project, "job.yaml", JOB + "  sandbox: {files: [{path: bin}, {path: data}]}\n");
    editing.awaitMarked("bin", "data");
    Workspace.write(project, "bin/run.sh", "true\r\n");
    editing.awaitMarked("name", "data");
    Workspace.write(project, "bin/run.sh", "true\n");
    editing.awaitMarked("data");

    Area.view(IPageLayout.ID_PROBLEM_VIEW);
    Files.writeString(project.getLocation().toPath().resolve("data"), "");
    Ui.run(() -> Ui.page().activate(editing.editor()));
    editing.awaitMarked();
  }

  @Test
  void aFileOutsideTheWorkspaceGetsAnnotations(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a b&c.yaml"), BAD);
    JobEditor editor =
        (JobEditor) Ui.get(() -> IDE.openEditorOnFileStore(Ui.page(), EFS.getStore(file.toUri())));
    IAnnotationModel model =
        editor.source().getDocumentProvider().getAnnotationModel(editor.getEditorInput());
    Ui.eventually()
        .untilAsserted(
            () ->
                assertThat(errors(model))
                    .containsExactlyInAnyOrder(BAD.indexOf("valu"), BAD.indexOf("spawn")));
    Ui.run(() -> editor.source().document().set(JOB));
    Ui.eventually().untilAsserted(() -> assertThat(errors(model)).isEmpty());
  }

  private static List<Integer> errors(IAnnotationModel model) {
    List<Integer> offsets = new ArrayList<>();
    Ui.run(
        () ->
            model
                .getAnnotationIterator()
                .forEachRemaining(
                    annotation -> {
                      Position position = model.getPosition(annotation);
                      if (annotation.getType().endsWith(".error") && position != null) {
                        offsets.add(position.getOffset());
                      }
                    }));
    return offsets;
  }

  @Test
  void theProblemsViewFixesOnlyTheTextThatWasChecked(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB + "  spare: 1\n");
    editing.awaitMarked("spare");
    IMarker marker = Editing.markers(editing.file()).getFirst();
    IMarkerResolution[] fixes = Ui.get(() -> IDE.getMarkerHelpRegistry().getResolutions(marker));
    assertThat(fixes)
        .extracting(IMarkerResolution::getLabel)
        .containsExactly("Change to \"spares\"", "Remove \"spare\"");
    Ui.run(() -> fixes[0].run(marker));
    editing.awaitText(JOB + "  spares: 1\n");

    Ui.later(() -> fixes[1].run(marker));
    Area.dialog("Quick Fix").awaitText("has changed").click("OK").awaitClosed();
    assertThat(editing.text()).isEqualTo(JOB + "  spares: 1\n");
  }
}
