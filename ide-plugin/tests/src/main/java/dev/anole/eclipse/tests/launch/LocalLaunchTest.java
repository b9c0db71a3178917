package dev.anole.eclipse.tests.launch;

import static dev.anole.eclipse.tests.launch.Runs.awaitText;
import static dev.anole.eclipse.tests.launch.Runs.exitCode;
import static dev.anole.eclipse.tests.launch.Runs.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import dev.anole.eclipse.launch.run.Shutdown;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.swt.custom.StyledText;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LocalLaunchTest {
  private static final String HERE = "MPI Job on This Machine";

  @AfterEach
  void removeConsoles() {
    Runs.removeConsoles();
  }

  @Test
  @Tag("local")
  void aCompilerErrorLeadsToItsLineAndTheMendedProgramIsTypedTo(IProject project) throws Exception {
    Workspace.write(project, "other/my square.c", "// A namesake.\n");
    String program =
        """
        #include <stdio.h>
        int main(void) {
          int n = oops;
          while (scanf("%d", &n) == 1) { printf("square %d\\n", n * n); fflush(stdout); }
          fputs("kept", fopen("result.txt", "w"));
        }
        """;
    IFile file = Workspace.write(project, "src/my square.c", program);
    Runs.runAs(file, HERE);
    ILaunch broken = Runs.next();
    assertThat(exitCode(broken)).isEqualTo(1);
    Runs.followLink(Runs.console("my-square-"), "./my square.c:3:");
    Runs.awaitEditorAt(file, 3);
    Area.window().screenshot("compiler-error");

    StyledText editor = Area.editor(file).first(StyledText.class);
    Ui.run(() -> editor.replaceTextRange(program.indexOf("oops"), 4, "0"));
    Area.window().menuBar().choose("Run", "Run As", HERE);
    Area.dialog("Save and Launch").click("OK");
    ILaunch mended = Runs.next(broken);
    JobConsole console = Runs.console(mended.getProcesses()[0].getLabel().split(" ", -1)[0]);
    Area view = Runs.view(console).awaitText("No output yet").activate().fill("Input", "12");
    Keyboard.press("Return");
    awaitText(console, "> 12\n");
    awaitText(console, "square 144\n");
    Area.window().screenshot("typed-input");
    view.click("End Input");
    assertThat(exitCode(mended)).isZero();
    String name = console.getName().split(" ", -1)[0];
    awaitText(console, "are in /demo/src/" + name + "-output");
    assertThat(Workspace.read(project.getFile("src/" + name + "-output/result.txt")))
        .isEqualTo("kept");
    assertThat(JobConfiguration.all()).hasSize(1);
  }

  @Test
  @Tag("local")
  void overridesApplyAndTheUsersFilesStay(IProject project) throws Exception {
    Workspace.write(project, "job-output/out.txt", "mine");
    Workspace.write(project, "big data/mesh.dat", "m".repeat(200_000));
    IFile file =
        Runs.manifest(
            project,
            "job",
            shell(1, "cat; echo \"$0 $WORD\"; wc -c < \"big data/mesh.dat\" > out.txt"));
    ILaunchConfigurationWorkingCopy copy =
        Runs.configure(
                file,
                true,
                Map.of(
                    Attribute.WORKERS, "2",
                    Attribute.ARGUMENTS, "\"a & b\"",
                    Attribute.INPUTS, "big data",
                    Attribute.OUTPUTS, "*.txt"))
            .getWorkingCopy();
    copy.setAttribute(ILaunchManager.ATTR_ENVIRONMENT_VARIABLES, Map.of("WORD", "$(x) ü"));
    assertThat(exitCode(copy.launch(ILaunchManager.RUN_MODE, null))).isZero();
    assertThat(Workspace.read(project.getFile("job-output/out.txt"))).isEqualTo("mine");
    assertThat(Workspace.read(project.getFile("job-output-2/out.txt"))).isEqualTo("200000\n");
    assertThat(Workspace.read(project.getFile("job-output-2/job.log")))
        .contains("a & b $(x) ü\na & b $(x) ü\n");
  }

  @Test
  @Tag("local")
  void aJobEndsWithTheWorkbenchAndLeavesNoProcess(IProject project) throws Exception {
    ILaunch launch =
        Runs.launch(Runs.manifest(project, "job", shell(1, "echo pid $$; exec sleep 600")), true);
    awaitText(Runs.console("job"), "pid ");
    List<ProcessHandle> processes = ProcessHandle.current().descendants().toList();
    assertThat(processes).hasSizeGreaterThan(3);
    Shutdown.sayFarewell();
    assertThat(exitCode(launch)).as("stopped, or on a slow machine killed").isIn(143, 137);
    Ui.eventually().until(() -> processes.stream().noneMatch(ProcessHandle::isAlive));
  }

  @Test
  @Tag("thorough")
  void terminateEndsTheJobAndKeepsItsFiles(IProject project) throws Exception {
    String spec = shell(1, "echo x > part; echo up; exec sleep 600") + ", output: {files: [part]}";
    ILaunch launch = Runs.launch(Runs.manifest(project, "job", spec), true);
    JobConsole console = Runs.console("job");
    awaitText(console, "up\n");
    Area view = Runs.view(console);
    assertThat(view.isEnabled("Remove Console")).isFalse();
    view.click("Terminate").awaitText("job [Cancelled]");
    assertThat(exitCode(launch)).isNotZero();
    assertThat(Workspace.read(project.getFile("job-output/part"))).isEqualTo("x\n");
    view.click("Remove Console");
    Ui.eventually().until(() -> Runs.launches().isEmpty());
  }

  @Test
  @Tag("thorough")
  void aJobIsNotRunAfterOneThatFailed(IProject project) throws Exception {
    IFile file =
        Workspace.write(
            project,
            "flow.yaml",
            ClusterJob.manifest("first", shell(1, "exit 7"))
                + "\n---\n"
                + ClusterJob.manifest("second", shell(1, "echo ran") + ", after: [first]"));
    assertThat(exitCode(Runs.launch(file, true))).isEqualTo(7);
    awaitText(Runs.console("flow.yaml"), "second is not run");
    assertThat(project.getFile("first-output/first.log").exists()).isTrue();
  }

  @Test
  @Tag("local")
  void withoutTheCommandItSaysWhatToDo(IProject project) throws Exception {
    Settings.node().put(Settings.COMMAND, "/absent/anole");
    IFile file = Runs.manifest(project, "job", shell(1, "true"));
    assertThatThrownBy(() -> Runs.launch(file, true))
        .hasMessageStartingWith("Local jobs need the anole command");
    assertThat(Runs.launches()).isEmpty();
  }
}
