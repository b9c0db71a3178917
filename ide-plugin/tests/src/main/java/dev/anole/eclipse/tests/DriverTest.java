package dev.anole.eclipse.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.connection.Cluster;
import dev.anole.e2e.support.Namespace;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import dev.anole.eclipse.tests.harness.ErrorLog;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.ILog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IPageLayout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The harness and the driver, tried on Eclipse's own parts. */
class DriverTest {
  @Test
  @Tag("local")
  void aUserMakesAFileAndTypesIntoIt(IProject project) throws Exception {
    Area explorer = Area.view(IPageLayout.ID_PROJECT_EXPLORER);
    explorer.select("demo").contextMenu().choose("New", "File");
    Area dialog = Area.dialog("Create New File").fill("File name", "notes.txt");
    dialog.screenshot("new-file");
    dialog.click("Finish").awaitClosed();

    IFile file = project.getFile("notes.txt");
    Area editor = Area.editor(file).activate();
    Keyboard.type("One: 1\ntwo");
    editor.awaitText("One: 1\ntwo");
    Area.window().menuBar().choose("File", "Save");
    Ui.eventually().until(() -> Workspace.read(file).equals("One: 1\ntwo"));
    explorer.select("demo", "notes.txt");
    Area.window().screenshot("window");
  }

  @Test
  @Tag("local")
  void eclipseAndGtkHaveTheThemeThatWasAskedFor() {
    boolean dark = System.getProperty("anole.theme").equals("dark");
    Ui.run(
        () -> {
          var gtk = Display.getCurrent().getSystemColor(SWT.COLOR_WIDGET_BACKGROUND);
          assertThat(gtk.getRed() < 128).isEqualTo(dark);
          assertThat(Ui.window().getShell().getBackground().getRed() < 128).isEqualTo(dark);
        });
  }

  @Test
  @Tag("local")
  void ourErrorsInTheLogAreNoticed(ErrorLog log) {
    ILog.of(Settings.class).error("on purpose");
    Ui.eventually().until(() -> log.errors().size() == 1);
    log.allow("on purpose");
  }

  @Test
  @Tag("cluster")
  void thePreferencesLeadToTheTestsNamespace(Namespace namespace) {
    try (Cluster cluster = Cluster.connect(Settings.target())) {
      assertThat(cluster.namespace()).isEqualTo(namespace.name);
      var pods = cluster.call(api -> api.pods().list());
      assertThat(pods.getItems()).isEmpty();
    }
  }
}
