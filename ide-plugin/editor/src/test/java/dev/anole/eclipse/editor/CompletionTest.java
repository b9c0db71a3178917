package dev.anole.eclipse.editor;

import static dev.anole.eclipse.editor.Texts.HEAD;
import static dev.anole.eclipse.editor.Texts.JDL;
import static dev.anole.eclipse.editor.Texts.JOB;
import static dev.anole.eclipse.editor.Texts.YAML;
import static dev.anole.eclipse.editor.Texts.completed;
import static dev.anole.eclipse.editor.Texts.labels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.editor.text.Help;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompletionTest {
  @Test
  void keysFollowTheSchemaAndLeaveOutThosePresent() {
    assertThat(labels(YAML, JOB + "  ‸\n  spares: 1\n"))
        .contains("recovery", "template")
        .doesNotContain("image", "spares", "kind");
    assertThat(labels(YAML, HEAD + "spec:\n  ‸")).startsWith("workers");
    assertThat(labels(YAML, HEAD + "spec:\n  work‸\n  image: x"))
        .startsWith("workers")
        .contains("maxWorkers");
    assertThat(labels(YAML, HEAD + "‸")).containsExactly("spec");
  }

  @Test
  void thePodTemplateIsKnownInEveryStyle() {
    String containers = JOB + "  template:\n    spec:\n      containers:\n";
    assertThat(labels(YAML, containers + "      - name: a\n        volumeM‸"))
        .containsExactly("volumeMounts");
    assertThat(labels(YAML, containers + "        - ‸")).contains("image", "name");
    assertThat(labels(YAML, containers + "        - volumeMounts: [{name: a, ‸}]"))
        .contains("mountPath")
        .doesNotContain("name");
    assertThat(labels(YAML, containers + "        - imagePullPolicy: ‸"))
        .containsExactly("Always", "IfNotPresent", "Never");
  }

  @Test
  void brokenTextAroundDoesNotMatter() {
    assertThat(
            labels(
                YAML,
                HEAD
                    + "spec:\r\n  image: \"open\r\n  command: [a,\r\n  workers: 2\r\n  recovery: S‸"))
        .containsExactly("Spawn");
  }

  @Test
  void valuesAreProposed() {
    assertThat(labels(YAML, JOB + "  recovery: ‸ # why"))
        .containsExactly("None", "Restart", "Spawn");
    assertThat(completed(YAML, JOB + "  suspend:‸", "true")).endsWith("suspend: true‸");
    assertThat(completed(YAML, JOB + "  recovery: \"Sp‸\"", "Spawn")).endsWith("\"Spawn‸\"");
    assertThat(labels(YAML, JOB + "  warning: {signal: SIGU‸}"))
        .containsExactly("SIGUSR1", "SIGUSR2", "SIGURG");
    assertThat(labels(YAML, "apiVersion: ‸")).containsExactly("mpi.anole.dev/v1");
    assertThat(labels(YAML, "kind: ‸")).containsExactly("MPIJob");
  }

  @Test
  void aKeyBringsTheStartOfItsValue() {
    assertThat(completed(YAML, JOB + "  sand‸", "sandbox")).endsWith("\n  sandbox:\n    ‸");
    assertThat(completed(YAML, JOB + "  sandbox:\n    ‸", "files"))
        .endsWith("    files:\n      - ‸");
    assertThat(completed(YAML, JOB + "  aft‸", "after")).endsWith("after: [‸]");
    assertThat(completed(YAML, JOB + "  spa‸x: 1", "spares")).endsWith("  spares‸: 1");
  }

  @Test
  void listItemsAreProposed() {
    String files = JOB + "  sandbox:\n    files:\n";
    assertThat(completed(YAML, files + "      ‸", "- path")).endsWith("\n      - path: ‸");
    assertThat(labels(YAML, files + "      - path: a\n      ‸"))
        .startsWith("- path")
        .doesNotContain("text");
    assertThat(labels(YAML, files + "    - path: a\n    ‸")).contains("upload", "- path");
    assertThat(completed(YAML, files + "      - path: a\n      -‸", "- path"))
        .endsWith("a\n      - path: ‸");
  }

  @Test
  void nothingIsProposedInTextCommentsOrOtherKinds() {
    for (String rest :
        List.of("  script: |\n    ‸", "  # ‸", "  workingDir: a ‸", "---\nkind: ConfigMap\n‸")) {
      assertThat(labels(YAML, JOB + rest)).as(rest).isEmpty();
    }
    assertThat(labels(JDL, "// Exe‸")).isEmpty();
    assertThat(labels(JDL, "Arguments = \"a ‸\";")).isEmpty();
    assertThat(labels(YAML, JOB + "---\n‸")).startsWith("MPIJob");
  }

  @Test
  void jdlAttributesDependOnTheAd() {
    assertThat(labels(JDL, "executable = \"a\";\n‸"))
        .contains("Arguments")
        .doesNotContain("Executable", "File", "MyProxyServer");
    assertThat(completed(JDL, "[ A = 1\n  inputs‸\n]", "InputSandbox"))
        .contains("InputSandbox = {‸};");
    assertThat(labels(JDL, "Type = \"DAG\"; Nodes = [ a = [ ‸ ] ];"))
        .contains("File", "Description");
    assertThat(labels(JDL, "Type = \"DAG\"; Nodes = [ a = [ File = \"x\" ] ];\n‸"))
        .contains("Dependencies")
        .doesNotContain("Executable");
    assertThat(labels(JDL, "UserTags = [ ‸ ];")).isEmpty();
  }

  @Test
  void jdlValuesResourcesAndFunctionsAreProposed() {
    assertThat(completed(JDL, "JobType = \"mp‸\";", "MPICH")).isEqualTo("JobType = \"MPICH\"‸;");
    assertThat(labels(JDL, "WholeNodes = ‸;")).containsExactly("true", "false");
    assertThat(labels(JDL, "Rank = other.FreeC‸"))
        .containsExactly("GlueCEStateFreeCPUs", "NodeFreeCPUs");
    assertThat(completed(JDL, "Requirements = true &&\n  mem‸", "Member")).endsWith("Member(‸)");
    assertThat(completed(JDL, "Requirements = Member(‸)", "OPENMPI"))
        .endsWith("(\"OPENMPI\", other.GlueHostApplicationSoftwareRunTimeEnvironment‸)");
    assertThat(labels(JDL, "Requirements = other.GlueCEStateStatus == ‸")).startsWith("Production");
  }

  @Test
  void helpComesFromTheSchemaAndTheGlossary() {
    Help workers = YAML.help(YAML.scan(JOB), JOB.indexOf("workers") + 2).orElseThrow();
    assertThat(workers)
        .isEqualTo(
            new Help(
                "workers", "1 to 10000, required", "How many worker pods the job starts with."));
    String jdl = "MyProxyServer = \"x\"; rank = size(other.nodename);";
    assertThat(
            Stream.of("MyProxy", "rank", "size", "nodename")
                .map(
                    word -> JDL.help(JDL.scan(jdl), jdl.indexOf(word)).orElseThrow().description()))
        .satisfiesExactly(
            text -> assertThat(text).contains("ignores"),
            text -> assertThat(text).contains("highest is preferred"),
            text -> assertThat(text).contains("how many"),
            text -> assertThat(text).startsWith("The node's name"));
  }
}
