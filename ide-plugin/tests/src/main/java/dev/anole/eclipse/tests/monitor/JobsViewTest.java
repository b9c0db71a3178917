package dev.anole.eclipse.tests.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.anole.e2e.support.Cable;
import dev.anole.e2e.support.Namespace;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The view's list, and what it says when it has none. No job here gets a pod. */
@Tag("cluster")
class JobsViewTest {
  @AfterEach
  void closeTheView() {
    Views.close();
  }

  private static Path kubeconfig() {
    return Path.of(Settings.get(Settings.KUBECONFIG));
  }

  private static List<String> selected(Area view) {
    Tree tree = view.first(Tree.class);
    return Ui.get(() -> Stream.of(tree.getSelection()).map(TreeItem::getText).toList());
  }

  private static void sortByName(Area view) {
    Tree tree = view.first(Tree.class);
    Ui.run(() -> tree.getColumn(0).notifyListeners(SWT.Selection, new Event()));
  }

  @Test
  void theSelectionOutlastsChangesSortingAndFiltering(Namespace namespace) {
    Area view =
        Views.jobs()
            .awaitText("This namespace has no MPI jobs")
            .awaitText("0 jobs in the namespace " + namespace.name);
    view.withFrame().screenshot("jobs-empty");
    for (String name : List.of("b", "a-1", "c-10")) {
      namespace.submit(name, Views.IDLE);
    }
    Views.awaitNames(view, "c-10", "a-1", "b");
    view.select("b");
    sortByName(view);
    Views.awaitNames(view, "a-1", "b", "c-10");
    sortByName(view);
    Views.awaitNames(view, "c-10", "b", "a-1");
    namespace.kubectl("delete", "mj", "c-10");
    Views.awaitNames(view, "b", "a-1");
    assertThat(selected(view)).containsExactly("b");

    Area.window().activate();
    Ui.run(view.first(Tree.class)::setFocus);
    Keyboard.press("ctrl+f");
    Keyboard.type("A-");
    Views.awaitNames(view, "a-1");
    Keyboard.type("x");
    view.awaitText("No job matches the filter").click("Show all jobs");
    Views.awaitNames(view, "b", "a-1");
    assertThat(selected(view)).containsExactly("b");

    // Neither its neighbour nor a later job of its name takes over the selection.
    view.select("b");
    Ui.run(() -> view.first(Tree.class).setSelection(view.first(Tree.class).getSelection()));
    namespace.kubectl("delete", "mj", "b");
    Views.awaitNames(view, "a-1");
    assertThat(selected(view)).isEmpty();
    namespace.submit("b", Views.IDLE);
    Views.awaitNames(view, "b", "a-1");
    assertThat(selected(view)).isEmpty();
  }

  @Test
  void theDeleteKeyAsksFirst(Namespace namespace) {
    namespace.submit("old", Views.IDLE);
    Area view = Views.jobs().select("old");
    Ui.run(view.first(Tree.class)::setFocus);
    Keyboard.press("Delete");
    Area question =
        Area.dialog("Delete Job")
            .awaitText("the job old in the namespace " + namespace.name)
            .activate();
    Keyboard.press("Return");
    question.awaitClosed();
    Ui.eventually().until(() -> Job.getJobManager().find(Tasks.FAMILY).length == 0);
    assertThat(namespace.kubectl("get", "mj", "--output=name")).contains("old");
    view.contextMenu().choose("Delete Job...");
    Area.dialog("Delete Job").click("Delete");
    view.awaitText("This namespace has no MPI jobs");
  }

  @Test
  void anUnreachableClusterIsNamedAndWhatHappenedMeanwhileShowsAfterwards(Namespace namespace)
      throws IOException {
    try (Cable cable = new Cable(kubeconfig())) {
      namespace.submit("before", Views.IDLE);
      Area view = Views.jobs();
      Views.awaitNames(view, "before");
      cable.setOut(true);
      view.awaitText("Cannot reach the cluster at https://localhost:")
          .awaitText("The jobs are shown as they were");
      view.withFrame().screenshot("jobs-unreachable");
      namespace.kubectl("delete", "mj", "before");
      namespace.submit("meanwhile", Views.IDLE);
      cable.setOut(false);
      Views.awaitNames(view, "meanwhile");
      assertThat(view.text()).doesNotContain("Cannot reach");
    }
  }

  @Test
  @Tag("thorough")
  void aConnectionThatHasDiedInSilenceIsReplaced(Namespace namespace) throws IOException {
    try (Cable cable = new Cable(kubeconfig())) {
      Area view = Views.jobs().awaitText("0 jobs");
      cable.deaden();
      namespace.submit("unheard", Views.IDLE);
      Views.awaitRow(view, "^unheard");
    }
  }

  @Test
  void credentialsThatAreRefusedAndThenRenewed(Namespace namespace) throws IOException {
    String valid = Files.readString(kubeconfig());
    Area view = Views.jobs().awaitText("0 jobs in the namespace " + namespace.name);
    Files.writeString(
        kubeconfig(), valid.replaceFirst("\"token\" : \"[^\"]+\"", "\"token\" : \"expired\""));
    view.awaitText("does not accept your credentials; they may have expired, so log in again.");
    Files.writeString(kubeconfig(), valid);
    view.awaitText("This namespace has no MPI jobs");
  }

  @Test
  void rightsThatAreLackingAndThenGranted(Namespace namespace) {
    var bindings = Namespace.API.rbac().roleBindings().inNamespace(namespace.name);
    var binding = bindings.list().getItems().getFirst();
    bindings.resource(binding).delete();
    Area view =
        Views.jobs().awaitText("You may not list mpijobs in the namespace " + namespace.name);
    namespace.apply(
        """
        {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: lister},
         rules: [{apiGroups: [mpi.anole.dev], resources: [mpijobs], verbs: [list]}]}
        """
            .transform(role -> "# YAML\n" + role));
    namespace.kubectl(
        "create",
        "rolebinding",
        "lister",
        "--role=lister",
        "--serviceaccount=" + namespace.name + ":" + binding.getSubjects().getFirst().getName());
    view.awaitText("You may not watch mpijobs");
    binding.getMetadata().setResourceVersion(null);
    bindings.resource(binding).create();
    view.awaitText("This namespace has no MPI jobs");
  }

  @Test
  @Tag("thorough")
  void aLoginPluginIsNotRunAgainForAnOutage(Namespace namespace) throws IOException {
    try (Cable cable = new Cable(kubeconfig())) {
      JsonNode config = new ObjectMapper().readTree(kubeconfig().toFile());
      Path runs = kubeconfig().resolveSibling(namespace.name + ".runs");
      String credential =
          """
        {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": %s}}"""
              .formatted(config.at("/users/0/user/token"));
      ((ObjectNode) config.at("/users/0"))
          .putObject("user")
          .putPOJO(
              "exec",
              Map.of(
                  "apiVersion",
                  "client.authentication.k8s.io/v1",
                  "interactiveMode",
                  "Never",
                  "command",
                  "sh",
                  "args",
                  List.of(
                      "-c", "echo run >>\"$1\"; echo \"$2\"", "sh", runs.toString(), credential)));
      Files.writeString(kubeconfig(), config.toString());
      Area view = Views.jobs().awaitText("0 jobs");
      cable.setOut(true);
      view.awaitText("Cannot reach the cluster");
      cable.setOut(false);
      view.awaitText("This namespace has no MPI jobs");
      assertThat(Files.readAllLines(runs)).hasSize(1);
    }
  }

  @Test
  void aKubeconfigThatIsAbsentAndThenWritten(Namespace namespace) throws IOException {
    Path aside = Files.move(kubeconfig(), kubeconfig().resolveSibling("aside"));
    Area view = Views.jobs().awaitText("does not exist").awaitText("Not connected");
    view.withFrame().screenshot("jobs-no-kubeconfig");
    Files.move(aside, kubeconfig());
    view.awaitText("0 jobs in the namespace " + namespace.name);
  }
}
