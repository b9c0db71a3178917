package dev.anole.eclipse.tests.launch;

import static dev.anole.eclipse.tests.launch.Runs.awaitText;
import static dev.anole.eclipse.tests.launch.Runs.shell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Namespace;
import dev.anole.eclipse.launch.JobConsoles;
import dev.anole.eclipse.launch.Places;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Combo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Consoles of jobs that were not launched from the workspace. */
@Tag("thorough")
class OthersJobsTest {
  @AfterEach
  void removeConsoles() {
    Runs.removeConsoles();
  }

  @Test
  void aHugeLogIsShownFromItsTailAndTheRestIsCounted(Namespace namespace) {
    namespace.submit("long", shell(1, "seq -f %0100.0f 150000; exec sleep 600"));
    Namespace.eventually()
        .until(
            () ->
                namespace
                    .tryKubectl("", "logs", "long-launcher", "--tail=1")
                    .output()
                    .contains("150000"));
    JobConsoles.show(Runs.job("long"));
    JobConsole console = Runs.console("long");
    awaitText(console, "150000\n");
    long dropped = Long.parseLong(Ui.get(console::notice).replaceAll("\\D", ""));
    long firstShown =
        Long.parseLong(Runs.text(console).lines().findFirst().orElseThrow().substring(4));
    assertThat(dropped).isEqualTo(firstShown - 1);
    Runs.view(console).screenshot("console-tail");
  }

  @Test
  void itIsTypedToAndItsLinksAreFollowedByKeyboard(IProject project, Namespace namespace)
      throws Exception {
    Workspace.write(project, "old/heat.c", "\n\n\n");
    IFile file = Workspace.write(project, "src/heat.c", "\n\n\n");
    namespace.submit("reader", shell(1, "echo up; cat; echo ended") + ", stdin: true");
    JobConsoles.show(Runs.job("reader"));
    JobConsole console = Runs.console("reader");
    awaitText(console, "[0] up");
    Area view = Runs.view(console).activate();
    StyledText log = view.first(StyledText.class);
    Ui.run(log::setFocus);
    Keyboard.type("/build/src/heat.c:2\n");
    awaitText(console, "[0] /build/src/heat.c:2\n");
    view.click("End Input").awaitText("reader [Succeeded]").awaitText("[0] ended");
    Ui.run(
        () -> {
          log.setFocus();
          log.setCaretOffset(log.getText().lastIndexOf("heat.c"));
        });
    Keyboard.press("Return");
    Runs.awaitEditorAt(file, 2);
  }

  @Test
  void aUserWhoMayNotListNamespacesIsOfferedTheirOwn(Namespace namespace) {
    Ui.later(() -> Places.choose(Ui.window().getShell()));
    Area places = Area.dialog("Choose Context").awaitText("Jobs run in " + namespace.name);
    Combo namespaces = (Combo) places.field("Namespace");
    Ui.until("the list", () -> List.of(namespaces.getItems()).equals(List.of(namespace.name)));
    places.screenshot("places-connected");
  }
}
