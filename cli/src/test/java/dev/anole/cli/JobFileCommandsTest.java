package dev.anole.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.anole.client.files.SandboxPacker;
import dev.anole.crds.MpiJob;
import dev.anole.crds.SandboxSpec;
import dev.anole.crds.Site;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.protocol.plan.Workflow;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFileCommandsTest {
  private static final String JDL =
      """
      CpuNumber = 4; Executable = "run.sh"; Arguments = "no 010";
      InputSandbox = {"bin/run.sh", "data"}; UserTags = [ fast = "no"; size = 10 ];
      """;

  @TempDir Path folder;

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void validateWarnsOfAbsentFilesAndFailsForErrors() throws IOException {
    Path good = write("good.jdl", JDL);
    assertThat(anole("validate", good)).isZero();
    assertThat(out.toString()).contains("good.jdl is valid");
    assertThat(err.toString())
        .contains("good.jdl:2:17: warning: the sandbox file \"bin/run.sh\" does not exist");

    assertThat(anole("validate", "-o", "json", good, write("bad.jdl", "Executible = \"/bin/ls\"")))
        .isEqualTo(ExitCodes.BAD_INPUT);
    JsonNode result = new ObjectMapper().readTree(out.toString());
    assertThat(result.get("files").findValuesAsText("valid")).containsExactly("true", "false");
    assertThat(result.at("/files/1").findValuesAsText("suggestion")).containsExactly("Executable");
  }

  @Test
  void whatConvertPrintsIsTheSameJobWithItsFilesInside() throws IOException {
    String script = "#!/bin/sh\n\techo 'é: #' \n\n";
    write("bin/run.sh", script);
    write("data/odd", " starts with a space\nand has\u2028a separator");
    Path jdl = write("job.jdl", JDL);
    assertThat(anole("convert", jdl)).isZero();
    assertThat(out.toString()).contains("script: |");

    ReadOptions options = ReadOptions.of(Site.DEFAULT);
    MpiJob converted =
        JobFiles.read(write("elsewhere/job.yaml", out.toString()), options).jobs().getFirst().job();
    MpiJob submitted = SandboxPacker.pack(JobFiles.read(jdl, options).jobs().getFirst()).job();
    assertThat(converted.getMetadata()).isEqualTo(submitted.getMetadata());
    assertThat(converted.getSpec()).isEqualTo(submitted.getSpec());
    assertThat(converted.getSpec().sandbox().files())
        .extracting(SandboxSpec.File::text)
        .contains(script);
  }

  @Test
  void convertNamesALargeSandboxByItsPaths() throws IOException {
    write("bin/run.sh", "");
    write("data", "x".repeat(Workflow.MOST_INLINE_BYTES + 1));
    assertThat(anole("convert", write("job.jdl", JDL))).isZero();
    assertThat(out.toString()).contains("- path: run.sh\n", "- path: data\n").doesNotContain("xxx");
    assertThat(err.toString()).contains("with these beside it: run.sh, data");
  }

  @Test
  void convertPrintsADocumentForEachJob() throws IOException {
    assertThat(
            anole(
                "convert",
                write(
                    "sweep.jdl",
                    "JobType = \"parametric\"; Parameters = 3; Executable = \"/bin/ls\"")))
        .isZero();
    assertThat(
            JobFiles.read(out.toString(), Path.of("a.yaml"), ReadOptions.of(Site.DEFAULT)).jobs())
        .extracting(ReadJob::name)
        .containsExactly("sweep-0", "sweep-1", "sweep-2");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private int anole(Object... arguments) {
    out.getBuffer().setLength(0);
    err.getBuffer().setLength(0);
    return Anole.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
  }
}
