package dev.anole.eclipse.tests.launch;

import static dev.anole.eclipse.tests.launch.Runs.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.launch.Places;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import dev.anole.eclipse.tests.harness.ErrorLog;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.IPath;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("local")
class LaunchDialogsTest {
  /** Nothing listens on that port. */
  private static final String KUBECONFIG =
      """
      current-context: home
      contexts:
        - {name: home, context: {cluster: c, user: u}}
        - {name: lab, context: {cluster: c, user: u, namespace: physics}}
      clusters: [{name: c, cluster: {server: "https://127.0.0.1:1"}}]
      users: [{name: u, user: {}}]
      """;

  @Test
  void runAsIsOfferedOnlyForOurFiles(IProject project) throws Exception {
    Runs.manifest(project, "job", shell(1, "true"));
    Workspace.write(project, "job.jdl", "Executable = \"/bin/date\";\n");
    Workspace.write(project, "wave.F90", "end\n");
    Workspace.write(project, "pod.yaml", "apiVersion: v1\nkind: Pod\n");
    Area explorer = Area.view(IPageLayout.ID_PROJECT_EXPLORER);
    for (String name : List.of("job.yaml", "job.jdl", "wave.F90")) {
      assertThat(explorer.select("demo", name).contextMenu().enabled("Run As"))
          .as(name)
          .contains("1 MPI Job", "2 MPI Job on This Machine");
    }
    assertThat(explorer.select("demo", "pod.yaml").contextMenu().enabled("Run As"))
        .noneMatch(entry -> entry.contains("MPI"));
  }

  @Test
  void aBrokenManifestIsOpenedAtItsError(IProject project, ErrorLog log) throws Exception {
    log.allow("has errors");
    IFile file =
        Workspace.write(
            project,
            "job.yaml",
            """
            apiVersion: mpi.anole.dev/v1
            kind: MPIJob
            metadata: {name: heat}
            spec:
              image: solver
              workers: 2
              spars: 1
              command: [heat]
            """);
    Runs.runAs(file, "MPI Job");
    Area dialog = Area.popup("nothing was started").awaitText("job.yaml:7:3: error:");
    dialog.awaitText("did you mean spares?").screenshot("broken-manifest");
    dialog.click("OK").awaitClosed();
    Runs.awaitEditorAt(file, 7);
    assertThat(Runs.launches()).isEmpty();
  }

  @Test
  void withoutAKubeconfigItPointsToThePreferences(IProject project) throws Exception {
    IFile file = Runs.manifest(project, "job", shell(1, "true"));
    assertThatThrownBy(() -> Runs.launch(file, false))
        .hasMessage("There is no kubeconfig; choose one on the Anole page of the preferences.");
  }

  @Test
  void theTabsStoreWhatIsTypedAndTheFileIsFollowed(IProject project) throws Exception {
    IFile kubeconfig = Workspace.write(project, "kubeconfig", KUBECONFIG);
    Settings.node().put(Settings.KUBECONFIG, kubeconfig.getLocation().toOSString());
    IFile file = Workspace.write(project, "src/heat.c", "int main() {}\n");
    ILaunchConfiguration stored = Runs.configure(file, false, Map.of());
    Ui.later(
        () ->
            DebugUITools.openLaunchConfigurationDialogOnGroup(
                Ui.window().getShell(),
                new StructuredSelection(stored),
                IDebugUIConstants.ID_RUN_LAUNCH_GROUP));
    Area dialog = Area.dialog("Run Configurations");
    Combo contexts = (Combo) dialog.field("Context");
    Ui.until("the contexts", () -> List.of(contexts.getItems()).equals(List.of("home", "lab")));
    assertThat(dialog.isEnabled("Apply")).isFalse();
    dialog.fill("Context", "lab").awaitText("Cannot reach the cluster").screenshot("tab-main");
    dialog.click("Workers").fill("Workers", "many").awaitText("Workers must be a whole number");
    assertThat(dialog.isEnabled("Run")).isFalse();
    dialog.fill("Workers", "4").fill("Recovery", "Spawn: the program replaces lost ranks");
    dialog.screenshot("tab-workers");
    dialog.click("Sandbox").fill("Into folder", "/absent/x").awaitText("open project");
    dialog.fill("Into folder", "/demo/results").screenshot("tab-sandbox");
    dialog.click("Compiler").awaitText("More sources").screenshot("tab-compiler");
    dialog.click("Environment").awaitText("Environment variables").screenshot("tab-environment");
    dialog.click("Common").awaitText("Shared file").screenshot("tab-common");
    dialog.click("Apply").click("Close").awaitClosed();

    JobConfiguration configuration = new JobConfiguration(stored);
    assertThat(configuration.fields())
        .isEqualTo(Map.of("workers", 4, "recovery", "Spawn", "stdin", true));
    assertThat(Attribute.CONTEXT.text(stored)).isEqualTo("lab");
    assertThat(configuration.outputParent()).isEqualTo(project.getFolder("results"));

    project.getFolder("src").move(IPath.forPosix("/demo/moved"), true, null);
    Ui.eventually().until(() -> Attribute.FILE.text(stored).equals("/demo/moved/heat.c"));
  }

  @Test
  void thePreferencesAndThePlacesDialogStoreTheirChoices(IProject project) throws Exception {
    String kubeconfig = Workspace.write(project, "conf", KUBECONFIG).getLocation().toOSString();
    String page = "dev.anole.eclipse.launch.preferences";
    Ui.later(() -> PreferencesUtil.createPreferenceDialogOn(null, page, null, null).open());
    Area preferences = Area.dialog("Preferences").fill("Kubeconfig", "/absent");
    preferences.awaitText("does not exist").fill("Kubeconfig", kubeconfig);
    preferences.awaitText("Cannot reach the cluster").screenshot("preferences");
    preferences.click("Apply and Close").awaitClosed();
    assertThat(Settings.get(Settings.KUBECONFIG)).isEqualTo(kubeconfig);

    Ui.later(() -> Places.choose(Ui.window().getShell()));
    Area places = Area.dialog("Choose Context").fill("Context", "lib");
    places.awaitText("its contexts are: home, lab").screenshot("places");
    places.fill("Context", "lab").fill("Namespace", "optics").click("OK").awaitClosed();
    assertThat(Settings.target().context()).isEqualTo("lab");
    assertThat(Settings.target().namespace()).isEqualTo("optics");
  }
}
