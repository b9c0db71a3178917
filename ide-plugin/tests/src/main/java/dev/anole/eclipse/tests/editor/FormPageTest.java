package dev.anole.eclipse.tests.editor;

import static dev.anole.eclipse.tests.editor.Editing.JOB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("local")
class FormPageTest {
  @Test
  void typingChangesTheTextAndCanBeUndoneSavedAndReverted(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB);
    Area form = editing.area().click("Form");
    assertThat(form.value("Command")).isEqualTo("heat --steps 5000");
    assertThat(Ui.get(editing.editor()::isDirty)).isFalse();

    form.fill("Workers", "");
    Keyboard.type("12");
    String twelve = JOB.replace("4  #", "12  #");
    editing.awaitText(twelve);
    Keyboard.press("ctrl+s");
    Ui.eventually().until(() -> Workspace.read(editing.file()).equals(twelve));

    form.fill("Recovery", "Spawn");
    editing.awaitText(twelve + "  recovery: Spawn\n");
    assertThat(Ui.get(editing.editor()::isDirty)).isTrue();
    Keyboard.press("ctrl+z");
    editing.awaitText(twelve);
    Ui.eventually().until(() -> form.value("Recovery").equals("Default (Restart)"));

    form.fill("Name", "cold");
    Area.window().menuBar().choose("File", "Revert File");
    editing.awaitText(twelve);
    Ui.eventually().until(() -> form.value("Name").equals("heat"));
  }

  @Test
  void problemsShowAtTheirFieldsAndLeadToTheSource(IProject project) throws CoreException {
    Workspace.write(project, "heat.c", "");
    Editing editing = Editing.open(project, "job.yaml", JOB);
    Area form = editing.area().click("Form");
    form.fill("Sandbox files", "heat.c")
        .fill("Pre hook", "mpicc -O2 -o heat heat.c\n")
        .fill("Maximum workers", "2");
    form.awaitText("maxWorkers must be from 4");
    assertThat(form.text()).containsSubsequence("Maximum workers", "maxWorkers must be", "Spares");
    Area.window().screenshot("editor-form");

    editing.awaitMarked("maxWorkers");
    IMarker marker = Editing.markers(editing.file()).getFirst();
    Ui.run(() -> IDE.gotoMarker(editing.editor(), marker));
    StyledText source = form.first(StyledText.class);
    assertThat(Ui.get(source::getSelectionText)).isEqualTo("maxWorkers");

    form.click("Form").fill("Name", "heat");
    Keyboard.press("ctrl+f");
    Ui.until("the source is shown", source::isVisible);
    Keyboard.press("Escape");
  }

  @Test
  void itSaysWhyItIsReadOnlyAndOffersEachJob(IProject project) throws CoreException {
    Editing editing =
        Editing.open(
            project,
            "jobs.yaml",
            JOB + "  spares: [\n---\n" + JOB.replace("name: heat", "name: cold"));
    Area form =
        editing
            .area()
            .click("Form")
            .awaitText("The form is read-only. Line 10 has to be mended first");
    Control image = form.field("Image");
    assertThat(Ui.get(image::isEnabled)).isFalse();
    Area.window().screenshot("editor-form-broken");
    form.fill("Job", "cold").fill("Spares", "1");
    assertThat(editing.text()).startsWith(JOB + "  spares: [\n").endsWith("start\n  spares: 1\n");
  }

  @Test
  void whatIsRefusedStaysInItsFieldAndOutOfTheFile(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB);
    Area form = editing.area().click("Form").fill("Command", "");
    Keyboard.type("sh -c 'make");
    Ui.eventually().until(() -> form.value("Command").equals("sh -c 'make"));
    form.awaitText("Close the quote").fill("Name", "cold");
    editing.awaitText(JOB.replace("name: heat", "name: cold"));
    assertThat(form.value("Command")).isEqualTo("sh -c 'make");
    assertThat(form.isEnabled("Run Job")).isFalse();
    form.fill("Command", "sh -c 'make'");
    assertThat(editing.text()).contains("[sh, -c, \"make\"]");
    assertThat(form.isEnabled("Run Job")).isTrue();
  }

  @Test
  void runJobStartsTheLaunchShortcut(IProject project) throws CoreException {
    Editing editing = Editing.open(project, "job.yaml", JOB);
    editing.area().click("Form").fill("Spares", "1").click("Run Job");
    Area.popup("job.yaml").click("Cancel").awaitClosed();
    assertThat(DebugPlugin.getDefault().getLaunchManager().getLaunchConfigurations()).hasSize(1);
  }

  @Test
  void jdlHasItsOwnFields(IProject project) throws CoreException {
    String text = "Executable = \"/bin/heat\";  // why\r\nCpuNumber  = 2 * 8;\r\n";
    Editing editing = Editing.open(project, "job.jdl", text);
    Area form = editing.area().click("Form").awaitText("It is an expression");
    form.fill("Output sandbox", "a.out\nb \"c\"");
    editing.awaitText(text + "OutputSandbox = {\"a.out\", \"b \\\"c\\\"\"};\r\n");
    form.fill("Rank", "other.").awaitText("not a whole expression");
    Area.window().screenshot("editor-form-jdl");
  }
}
