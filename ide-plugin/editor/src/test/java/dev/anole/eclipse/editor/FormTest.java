package dev.anole.eclipse.editor;

import static dev.anole.eclipse.editor.Texts.JDL;
import static dev.anole.eclipse.editor.Texts.JOB;
import static dev.anole.eclipse.editor.Texts.YAML;
import static dev.anole.eclipse.editor.Texts.field;
import static dev.anole.eclipse.editor.Texts.form;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.eclipse.editor.form.FormModel;
import dev.anole.eclipse.editor.text.Refusal;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormTest {
  private static String yaml(String text, String name, String typed) {
    return form(YAML, text).with(field(YAML, name), typed);
  }

  private static String jdl(String text, String name, String typed) {
    return form(JDL, text).with(field(JDL, name), typed);
  }

  @Test
  void onlyTheValueChanges() {
    assertThat(yaml(JOB + "  spares:   1   # warm\n", "spares", "3"))
        .isEqualTo(JOB + "  spares:   3   # warm\n");
    assertThat(yaml(JOB.replace("image: heat", "image: 'a'"), "image", "it's"))
        .contains("image: 'it''s'\n");
    assertThat(yaml(JOB.replace("[heat]", "[ 'heat',  \"-n\" ]"), "command", "heat -v -n"))
        .contains("[ 'heat', '-v',  \"-n\" ]");
    assertThat(jdl("cpunumber  =  2 ; // two", "CpuNumber", "4"))
        .isEqualTo("cpunumber  =  4 ; // two");
  }

  @Test
  void textStaysText() {
    assertThat(yaml(JOB, "name", "no")).contains("name: \"no\"\n");
    assertThat(yaml(JOB, "command", "echo 010 'a: b' '*'"))
        .contains("[echo, \"010\", \"a: b\", \"*\"]");
    assertThat(yaml(JOB, "workers", "010")).contains("workers: \"010\"");
    assertThat(jdl("", "Arguments", "\"a\" \\n")).isEqualTo("Arguments = \"\\\"a\\\" \\\\n\";\n");
  }

  @Test
  void newFieldsLookLikeTheirNeighbours() {
    assertThat(yaml(JOB + "  recovery: Spawn\n", "spares", "1"))
        .isEqualTo(JOB + "  spares: 1\n  recovery: Spawn\n");
    assertThat(yaml(JOB.replace("  ", "    "), "pre", "make\nmake test\n"))
        .endsWith("    hooks:\n        pre: |\n            make\n            make test\n");
    assertThat(yaml(JOB, "files", "a.c\n*.h"))
        .endsWith("  sandbox:\n    files:\n      - path: a.c\n      - path: \"*.h\"\n");
    assertThat(yaml("{\"kind\": \"MPIJob\", \"spec\": {\"workers\": 1}}", "recovery", "None"))
        .endsWith("1, \"recovery\": \"None\"}}");
    assertThat(jdl("JobType    = \"MPICH\"; # c\nExecutable = \"a\"; # d\n", "Rank", "1"))
        .endsWith("\"a\"; # d\nRank       = 1;\n");
  }

  @Test
  void anEmptiedFieldGoesAndItsCommentsStay() {
    assertThat(yaml(JOB + "  hooks:\n    # build\n    pre: make # now\n", "pre", ""))
        .isEqualTo(JOB + "  # build\n  # now\n");
  }

  @Test
  void filesKeepWhatTheFormDoesNotShow() {
    String files =
        JOB
            + "  sandbox:\n    files:\n    - {path: run, executable: true}\n    - {path: given, text: x}\n";
    assertThat(form(YAML, files).show(field(YAML, "files")).text()).isEqualTo("run");
    assertThat(yaml(files, "files", "go")).isEqualTo(files.replace("run", "go"));
    assertThat(yaml(files, "files", "")).endsWith("files:\n    - {path: given, text: x}\n");
  }

  @Test
  void itSaysWhyItCannotEdit() {
    assertThat(form(YAML, "---\n" + JOB + "  spares: 1: 2\n").obstacle())
        .startsWith("Line 10 has to be mended first: ");
    assertThat(form(YAML, JOB.replace("  ", "\t")).obstacle()).contains("tabs");
    FormModel shared = form(YAML, JOB.replace("2", "&n 2") + "  spares: *n\n");
    assertThat(shared.show(field(YAML, "spares")).text()).isEqualTo("2");
    for (String name : List.of("workers", "spares")) {
      assertThatThrownBy(() -> shared.with(field(YAML, name), "3")).hasMessageContaining("anchor");
    }
    assertThat(shared.with(field(YAML, "image"), "cold")).contains("image: cold");
    assertThatThrownBy(() -> jdl("CpuNumber = 2 * 4", "CpuNumber", "1"))
        .hasMessageContaining("expression");
    assertThatThrownBy(() -> jdl("Rank = 1", "Rank", "1; Executable = \"x\""))
        .isInstanceOf(Refusal.class);
    String collection = "InputSandbox = \"mesh\"; Nodes = {[Executable = \"/a\"]}";
    assertThatThrownBy(() -> jdl(collection, "InputSandbox", "x"))
        .hasMessageContaining("for all nodes");
    assertThatThrownBy(() -> yaml(JOB, "command", "echo 'a"))
        .hasMessageContaining("Close the quote");
  }

  @Test
  void oneOfSeveralJobsIsEdited() {
    String first = JOB + "---\nkind: ConfigMap\n---\n";
    FormModel second =
        new FormModel(YAML, YAML.scan(first + JOB.replace("name: heat", "name: cold")), 1);
    assertThat(second.titles()).containsExactly("heat", "cold");
    assertThat(second.with(field(YAML, "workers"), "9")).startsWith(first).endsWith("workers: 9\n");
    FormModel opening = form(YAML, second.text());
    String renamed = opening.with(field(YAML, "name"), "warmer");
    assertThat(opening.after(renamed))
        .usingRecursiveComparison()
        .comparingOnlyFields("text", "jobs")
        .isEqualTo(form(YAML, renamed));
    String dag = "Nodes = [ a = [ File = \"a\" ]; b = [ Description = [ Executable = \"x\" ] ] ];";
    assertThat(form(JDL, dag).titles()).containsExactly("b");
    assertThat(jdl(dag, "Executable", "y")).isEqualTo(dag.replace("\"x\"", "\"y\""));
  }
}
