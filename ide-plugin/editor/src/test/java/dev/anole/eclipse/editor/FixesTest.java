package dev.anole.eclipse.editor;

import static dev.anole.eclipse.editor.Texts.HEAD;
import static dev.anole.eclipse.editor.Texts.JOB;
import static dev.anole.eclipse.editor.Texts.YAML;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.Site;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixesTest {
  private static final String AD = "Executable = \"/bin/true\";\n";

  @TempDir Path folder;

  private Map<String, String> fixes(String name, String text) {
    Language language = name.endsWith("jdl") ? Texts.JDL : YAML;
    Map<String, String> results = new LinkedHashMap<>();
    for (Finding finding : Texts.findings(text, folder.resolve(name))) {
      language
          .fixes(language.scan(text), finding)
          .forEach(fix -> results.put(fix.label(), fix.edit().applyTo(text)));
    }
    return results;
  }

  private Map<String, String> yaml(String text) {
    return fixes("job.yaml", text);
  }

  private Map<String, String> jdl(String text) {
    return fixes("job.jdl", text);
  }

  @Test
  void anUnknownFieldIsRenamedOrRemoved() {
    assertThat(yaml(JOB + "  spare: 1 # warm\n"))
        .containsExactly(
            Map.entry("Change to \"spares\"", JOB + "  spares: 1 # warm\n"),
            Map.entry("Remove \"spare\"", JOB + "  # warm\n"));
    assertThat(yaml(JOB + "  worker: 1\n")).containsOnlyKeys("Remove \"worker\"");
    assertThat(yaml(JOB + "  env:\n    - zzz: [1]\n      name: A\n"))
        .containsValue(JOB + "  env:\n    - name: A\n");
    assertThat(jdl(AD + "CpuNumbr = 2;\n")).containsValues(AD + "CpuNumber = 2;\n", AD);
  }

  @Test
  void missingFieldsAreAdded() {
    assertThat(yaml(JOB.replace("  workers: 2\n", ""))).containsValue(JOB.replace("2", "1"));
    assertThat(yaml(JOB.replace("kind: MPIJob\n", ""))).containsValue(JOB);
    assertThat(yaml(JOB.replace("  name: heat\n", "")))
        .containsValue(JOB.replace("name: heat", "name: job"));
    assertThat(yaml(JOB.replace("metadata:\n  name: heat\n", "")))
        .containsValue(JOB.replace("name: heat", "name: job"));
    assertThat(yaml(JOB.replace("  image: heat\n", "")))
        .containsValue(JOB.replace("image: heat", "image: " + Site.DEFAULT.toolchainImage()));
    String files = JOB + "  sandbox:\n    files:\n      - ";
    assertThat(yaml(files + "text: a\n")).containsValue(files + "path: \n        text: a\n");
    assertThat(jdl("[ CpuNumber = 2 ]")).containsValue("[ CpuNumber = 2; Executable = \"\" ]");
  }

  @Test
  void valuesAreMended() {
    assertThat(yaml(JOB + "  recovery: 'spawn'\n"))
        .containsKeys("Change to \"None\"")
        .containsValue(JOB + "  recovery: 'Spawn'\n");
    assertThat(yaml(JOB.replace("[heat]", "[sleep, 010]")))
        .containsValue(JOB.replace("[heat]", "[sleep, \"010\"]"));
    assertThat(yaml(JOB.replace("2", "\"2\""))).containsValue(JOB);
    assertThat(yaml(JOB.replace("2", "\"010\""))).isEmpty();
    assertThat(jdl(AD + "JobType = \"MPIHC\";")).containsValue(AD + "JobType = \"MPICH\";");
    assertThat(jdl("A = \"😀\" Executable = \"/x\""))
        .containsValue("A = \"😀\"; Executable = \"/x\"");
  }

  @Test
  void aFileNameKeepsItsQuotesAndAnExpressionIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("solver.c"), "");
    assertThat(jdl(AD + "InputSandbox = {\"./solvr.c\"};"))
        .containsValue(AD + "InputSandbox = {\"./solver.c\"};");
    assertThat(jdl(AD + "f = \"solvr.c\"; InputSandbox = f;")).isEmpty();
    assertThat(jdl("Executable = \"run\";\nInputSandbox = \"solver.c\";"))
        .containsValue("Executable = \"run\";\nInputSandbox = {\"solver.c\", \"run\"};");
  }

  @Test
  void tabsBecomeSpacesExceptInText() {
    String script = HEAD + "spec:\n\timage: a\n\tworkers: 1\n\tscript: |\n\t\tall:\n\t\t\tcc\n";
    assertThat(yaml(script.replace("\n", "\r\n")).values())
        .containsExactly(
            (HEAD + "spec:\n  image: a\n  workers: 1\n  script: |\n    all:\n    \tcc\n")
                .replace("\n", "\r\n"));
    String tabs = JOB.replace("  ", "\t");
    assertThat(YAML.assists(YAML.scan(tabs)).getFirst().edit().applyTo(tabs)).isEqualTo(JOB);
    assertThat(yaml(JOB.replace("image: ", "image:\u00A0"))).containsValue(JOB);
  }
}
