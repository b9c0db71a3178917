package dev.anole.eclipse.tests.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.ui.IPageLayout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("local")
class NewJobWizardTest {
  private static Area open() {
    Area.window().menuBar().choose("File", "New", "MPI Job");
    return Area.dialog("New MPI Job");
  }

  private static String editedFile() {
    return Ui.get(
        () ->
            Ui.page()
                .getActiveEditor()
                .getEditorInput()
                .getAdapter(IFile.class)
                .getFullPath()
                .toString());
  }

  @Test
  void opensWithAPromptAndMakesAProjectByKeyboardAlone() {
    Area wizard = open().awaitText("Enter a name for the job").activate();
    assertThat(Ui.get(() -> ((WizardDialog) wizard.control().getData()).getErrorMessage()))
        .isNull();
    assertThat(wizard.isEnabled("Finish")).isFalse();

    Keyboard.type("primes");
    Keyboard.press("Tab", "Down", "Down");
    wizard.awaitText("MPI_Comm_spawn").awaitText("Creates primes.yaml, divide.c in primes.");
    wizard.screenshot("wizard");
    Keyboard.press("alt+f");
    wizard.awaitClosed();
    assertThat(editedFile()).isEqualTo("/primes/primes.yaml");
  }

  @Test
  void startsFromTheSelectedFolder(IProject project) throws Exception {
    Workspace.write(project, "R&D jobs/notes.txt", "");
    Area.view(IPageLayout.ID_PROJECT_EXPLORER)
        .select("demo", "R&D jobs", "notes.txt")
        .contextMenu()
        .choose("New", "MPI Job");
    Area wizard = Area.dialog("New MPI Job").fill("Job name", "grid").select("Grid job");
    wizard.awaitText("in demo/R&D jobs/grid.").click("Finish").awaitClosed();

    assertThat(editedFile()).isEqualTo("/demo/R&D jobs/grid/grid.jdl");
    assertThat(Workspace.read(project.getFile("R&D jobs/grid/hello.c"))).contains("MPI_Init");
  }

  @Test
  void takesTheImageThatTheUserNames(IProject project) throws Exception {
    Area wizard =
        open()
            .awaitText("No cluster has answered")
            .click("In folder")
            .fill("In folder", "demo")
            .fill("Job name", "hi");
    refuses(wizard.fill("Image", "a: $1"), "An image has a name such as");
    wizard.fill("Image", "registry.test:5000/anole/toolchain:1").click("Finish").awaitClosed();
    assertThat(Workspace.read(project.getFile("hi/hi.yaml")))
        .contains("\n  image: registry.test:5000/anole/toolchain:1\n");
  }

  @Test
  void saysWhatStandsInTheWay(IProject project) throws Exception {
    Workspace.write(project, "old/old.yaml", "mine");
    Area wizard = open().click("As a new project");
    refuses(wizard.fill("Job name", "My Job"), "Try \"my-job\".");
    refuses(wizard.fill("Job name", "x".repeat(49)), "at most 48");
    refuses(wizard.fill("Job name", "demo"), "\"demo\" exists already");
    refuses(wizard.click("In folder").fill("In folder", ""), "Choose a folder.");
    refuses(wizard.fill("In folder", "demo/absent"), "no folder \"demo/absent\"");
    refuses(wizard.fill("In folder", "demo/old/old.yaml"), "no folder \"demo/old/old.yaml\"");

    wizard.click("Browse");
    Area.dialog("Folder Selection").select("demo").click("OK").awaitClosed();
    refuses(wizard.fill("Job name", "old"), "\"demo/old\" exists already");
  }

  @Test
  void leavesFilesAloneThatEclipseDoesNotKnowOf(IProject project) throws Exception {
    Path workspace = project.getLocation().toPath().getParent();
    Path mine =
        Files.writeString(
            Files.createDirectory(workspace.resolve("unseen")).resolve("hello.c"), "mine");

    open()
        .click("As a new project")
        .fill("Job name", "unseen")
        .click("Finish")
        .awaitText("exists already");
    assertThat(mine).hasContent("mine");
    assertThat(mine.resolveSibling("unseen.yaml")).doesNotExist();
  }

  private static void refuses(Area wizard, String reason) {
    assertThat(wizard.awaitText(reason).isEnabled("Finish")).isFalse();
  }
}
