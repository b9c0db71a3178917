package dev.anole.eclipse.tests.editor;

import static dev.anole.eclipse.tests.editor.Editing.JOB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Pointer;
import dev.anole.eclipse.tests.driver.Screenshots;
import dev.anole.eclipse.tests.driver.Ui;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Point;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("local")
class SourcePageTest {
  @Test
  void aUserCompletesIndentsAndComments(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB);
    editing.caretAt(JOB.length());
    Keyboard.type("\tre");
    Keyboard.press("ctrl+space");
    Area.popup("recoveryTimeout");
    Area.popup("What happens when a worker is lost");
    Screenshots.screen("editor-completion");
    Keyboard.type("c\n");
    Ui.until(
        "the values are offered",
        () ->
            Ui.dialogs().stream()
                .flatMap(shell -> new Area(shell).rows().stream())
                .anyMatch(row -> row.startsWith("Restart")));
    Keyboard.type("S\n");
    editing.awaitText(JOB + "  recovery: Spawn");
    Keyboard.type("\nhooks:\npre: make");
    Keyboard.press("ctrl+slash");
    editing.awaitText(JOB + "  recovery: Spawn\n  hooks:\n    # pre: make");
    Keyboard.press("ctrl+z");
    editing.awaitText(JOB + "  recovery: Spawn\n  hooks:\n    pre: make");
  }

  @Test
  void aResourcesAttributesAppearAfterTheDot(IProject project) throws CoreException {
    String start =
        "# Sixteen ranks\nJobType = \"MPICH\";\nCpuNumber = 16;\nExecutable = \"/bin/heat\";\nWholeNodes = false;\nRank = floor(other";
    Editing editing = Editing.open(project, "job.jdl", start + ");\n");
    editing.caretAt(start.length());
    Keyboard.type(".");
    Area.popup("GlueCEStateFreeCPUs");
    Screenshots.screen("editor-jdl");
    Keyboard.type("nodef\n");
    editing.awaitText(start + ".NodeFreeCPUs);\n");
  }

  @Test
  void aProblemIsFixedByKeyAndFromItsHover(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB + "  spare: 1\n  recovery: <b>&\n");
    editing.awaitMarked("spare", "<b>&");
    editing.caretAt(JOB.length() + 3);
    Keyboard.press("ctrl+1");
    Area.popup("Change to \"spares\"");
    Keyboard.press("Return");
    editing.awaitMarked("<b>&");

    editing.caretAt(editing.text().indexOf("b>"));
    Keyboard.press("F2");
    Area.popup("but is \"<b>&\"").awaitText("What happens when a worker is lost");
    Screenshots.screen("editor-hover");
    Keyboard.press("Tab", "Tab", "Return");
    editing.awaitText(JOB + "  spares: 1\n  recovery: Spawn\n");
  }

  @Test
  void aFixIsOfferedRightAfterTyping(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB + "  spa");
    editing.caretAt(editing.text().length());
    Keyboard.press("r", "e", "colon", "ctrl+1");
    Area.popup("Change to \"spares\"");
    Keyboard.press("Return");
    editing.awaitText(JOB + "  spares:");
  }

  @Test
  void helpAppearsUnderThePointer(IProject project) throws CoreException {
    StyledText text = Editing.open(project, "job.yaml", JOB).area().first(StyledText.class);
    Point before = Ui.get(() -> text.getDisplay().getCursorLocation());
    try {
      Point word =
          Ui.get(() -> text.toDisplay(text.getLocationAtOffset(JOB.indexOf("workers") + 2)));
      Pointer.moveTo(new Point(word.x, word.y + 5));
      Area.popup("How many worker pods the job starts with.");
      Screenshots.screen("editor-help");
    } finally {
      Pointer.moveTo(before);
    }
  }

  @Test
  void coloursFollowEditsAndScrolling(IProject project) throws CoreException {
    Editing editing =
        Editing.open(
            project, "job.jdl", "Executable = \"/a\";\n" + "\n".repeat(1000) + "Rank = 1;");
    StyledText text = editing.area().first(StyledText.class);
    awaitColour(text, "\"/a\"", "string");
    editing.caretAt(editing.text().length());
    awaitColour(text, "Rank", "key");
    editing.replace("\"/a\";", "\"/a\"; /*");
    awaitColour(text, "Rank", "comment");
  }

  private static void awaitColour(StyledText text, String word, String name) {
    Ui.until(
        word + " has the colour of a " + name,
        () -> {
          StyleRange style = text.getStyleRangeAtOffset(text.getText().indexOf(word));
          Color wanted =
              PlatformUI.getWorkbench()
                  .getThemeManager()
                  .getCurrentTheme()
                  .getColorRegistry()
                  .get(JobEditor.BUNDLE + ".colour." + name);
          return style != null && wanted.equals(style.foreground);
        });
  }

  @Test
  void theEditorFollowsItsFile(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB);
    editing.file().move(IPath.fromPortableString("heat.yaml"), true, null);
    Ui.until("the title changes", () -> editing.editor().getPartName().equals("heat.yaml"));
    editing.replace("workers", "wrokers");
    editing.awaitMarked("wrokers");
    Keyboard.press("ctrl+s");
    Ui.until("it is saved", () -> !editing.editor().isDirty());
    editing.file().delete(true, null);
    Ui.until("the editor closes", () -> Ui.page().getEditorReferences().length == 0);
  }

  @Test
  void runAsIsInTheContextMenu(IProject project) throws CoreException {
    Area area = Editing.open(project, "job.yaml", JOB).area();
    Ui.eventually()
        .untilAsserted(
            () ->
                assertThat(area.contextMenu().enabled("Run As"))
                    .anyMatch(entry -> entry.contains("MPI Job")));
  }
}
