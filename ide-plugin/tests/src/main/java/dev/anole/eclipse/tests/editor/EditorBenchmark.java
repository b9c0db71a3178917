package dev.anole.eclipse.tests.editor;

import static dev.anole.eclipse.tests.editor.Editing.JOB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.editor.source.SourcePage;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Prints how long the UI thread works for each thing that a user does, as files grow. */
@Tag("bench")
class EditorBenchmark {
  private static final int ROUNDS = 15;

  @Test
  void fromAUsualFileToTheLargest(IProject project) throws CoreException {
    measure(project, "first.yaml", manifests(1, 500), "Spares");
    measure(project, "usual.yaml", manifests(1, 500), "Spares");
    measure(project, "long.yaml", manifests(1, 60_000), "Spares");
    measure(project, "limit.yaml", manifests(1000, 1500), "Spares");
    measure(project, "first.jdl", ad(500), "Retry count");
    measure(project, "usual.jdl", ad(500), "Retry count");
    measure(project, "long.jdl", ad(60_000), "Retry count");
    measure(
        project,
        "limit.jdl",
        Stream.generate(() -> "[\n" + ad(1500) + "]\n").limit(1000).collect(joining()),
        "Retry count");
  }

  private static String manifests(int jobs, int size) {
    String variables = "    - {name: VARIABLE, value: \"1\"}\n".repeat((size - JOB.length()) / 35);
    return IntStream.range(0, jobs)
        .mapToObj(i -> JOB.replace("name: heat", "name: heat-" + i) + "  env:\n" + variables)
        .collect(joining("---\n"));
  }

  private static String ad(int size) {
    return "Executable = \"/bin/heat\";\nEnvironment = {\n"
        + IntStream.range(0, size / 21)
            .mapToObj("  \"VARIABLE_%04d=1\",\n"::formatted)
            .collect(joining())
        + "};\n";
  }

  private static void measure(IProject project, String name, String text, String numberField)
      throws CoreException {
    IFile file = Workspace.write(project, name, text);
    double open = millis(() -> IDE.openEditor(Ui.page(), file));
    Editing editing = Editing.open(file);
    editing.awaitMarked();
    SourcePage source = editing.editor().source();
    StyledText widget = editing.area().first(StyledText.class);
    int at = name.endsWith("jdl") ? text.lastIndexOf("Environment") : text.lastIndexOf("env:");
    editing.caretAt(at);
    double completion =
        median(
            () ->
                assertThat(source.language().complete(source.outline(at, at), at + 1))
                    .isNotEmpty());
    double key = median(() -> widget.replaceTextRange(at, 0, "x"));
    long typed = System.nanoTime();
    Ui.eventually().until(() -> !Editing.markers(file).isEmpty());
    double markers = (System.nanoTime() - typed) / 1e6;
    editing.replace("x".repeat(ROUNDS), "");
    editing.awaitMarked();

    CTabFolder tabs = editing.area().first(CTabFolder.class);
    double form =
        millis(
            () -> {
              Event event = new Event();
              event.item = tabs.getItem(1);
              tabs.setSelection(1);
              tabs.notifyListeners(SWT.Selection, event);
            });
    Area page = editing.area();
    Text field = (Text) page.field(numberField);
    double formKey = median(() -> field.setText(field.getText().equals("1") ? "2" : "1"));
    assertThat(editing.text()).isNotEqualTo(text);
    System.out.printf(
        "%-10s %8d bytes: open %4.0f, key %5.1f, completion %5.1f, markers %4.0f, form %4.0f, key in form %5.1f ms%n",
        name, text.length(), open, key, completion, markers, form, formKey);
    editing.close();
  }

  private static double median(Ui.Step step) {
    return Stream.generate(() -> millis(step)).limit(ROUNDS).sorted().toList().get(ROUNDS / 2);
  }

  /** With what the step leaves for the UI thread to do next. */
  private static double millis(Ui.Step step) {
    long start = System.nanoTime();
    Ui.run(step);
    Ui.run(() -> {});
    return (System.nanoTime() - start) / 1e6;
  }
}
