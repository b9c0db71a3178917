package dev.anole.eclipse.tests.editor;

import static dev.anole.eclipse.tests.editor.Editing.JOB;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.tests.driver.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("local")
class ContentTypesTest {
  private IProject project;
  private int count;

  @BeforeEach
  void keep(IProject given) {
    project = given;
  }

  private boolean opensInOurs(String ending, String text) throws CoreException {
    IEditorDescriptor editor =
        IDE.getDefaultEditor(Workspace.write(project, "file" + count++ + ending, text), true);
    return editor != null && editor.getId().equals(JobEditor.ID);
  }

  @Test
  void jobsAreClaimedEvenHalfTyped() throws CoreException {
    for (String text :
        List.of(
            JOB,
            "kind: ConfigMap\n---\n" + JOB.replace("\n", "\r\n"),
            JOB + "  script: docker inspect -f '{{.Id}}' [\n",
            JOB.replace("apiVersion", "apiVerson"),
            JOB.replace("anole.dev/v1", "an"),
            JOB + "  script: |\n    echo '{{- end }}' > page.tmpl\n",
            JOB.indent(4),
            "apiVersion: mpi.anole.dev/v1\nki",
            "{\"apiVersion\":\"mpi.anole.dev/v1\",\"kind\":\"MPIJob\"}",
            "apiVersion: v1\nitems:\n- apiVersion: mpi.anole.dev/v1\n  kind: MPIJob\nkind: List\n")) {
      assertThat(opensInOurs(".yaml", text)).as(text).isTrue();
    }
    for (String text : List.of("[ executable = \"a", "", "# to do\nExec")) {
      assertThat(opensInOurs(".jdl", text)).as(text).isTrue();
    }
  }

  @Test
  void otherFilesAreNot() throws CoreException {
    for (String text :
        List.of(
            "",
            "services:\n  web: {image: nginx}\n",
            JOB.replace("mpi.anole.dev/v1", "kubeflow.org/v2beta1"),
            JOB.replace("name: heat", "name: {{ .Release.Name }}"),
            "{{- if .Values.test }}\n" + JOB + "{{- end }}\n",
            "kind: ConfigMap\ndata:\n  job: |\n" + JOB.indent(4),
            "kind: Pod\nmetadata:\n  ownerReferences:\n  - apiVersion: mpi.anole.dev/v1\n    kind: MPIJob\n",
            JOB.replaceAll("(?m)^", "# "))) {
      assertThat(opensInOurs(".yml", text)).as(text).isFalse();
    }
    for (String text :
        List.of(
            "entity Blog {\n  name String\n}\n",
            "MIN = 1\napplication {\n  config { baseName a }\n}")) {
      assertThat(opensInOurs(".jdl", text)).as(text).isFalse();
    }
  }

  @Test
  void aNameAloneIsNotEnough() throws CoreException {
    IEditorDescriptor editor =
        IDE.getDefaultEditor(Workspace.write(project, "compose.yaml", "a: 1"), false);
    assertThat(editor == null ? "" : editor.getId()).isNotEqualTo(JobEditor.ID);
  }

  @Test
  void realFilesAreToldApart() throws CoreException, IOException {
    String data = System.getenv("ANOLE_TEST_DATA");
    assumeTrue(data != null, "ANOLE_TEST_DATA is not set");
    try (Stream<Path> ads = Files.list(Path.of(data, "jdl"));
        Stream<Path> kubeflow = Files.list(Path.of(data, "manifests"))) {
      List<Path> samples =
          Stream.concat(ads, kubeflow)
              .filter(file -> file.toString().matches(".*[.](jdl|yaml)"))
              .toList();
      assertThat(samples).isNotEmpty();
      for (Path file : samples) {
        boolean jdl = file.toString().endsWith(".jdl");
        assertThat(opensInOurs(jdl ? ".jdl" : ".yaml", Files.readString(file, ISO_8859_1)))
            .as(file.toString())
            .isEqualTo(jdl);
      }
    }
  }
}
