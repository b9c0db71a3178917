package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Desk;
import dev.anole.e2e.support.Repository;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code anole run --local} with job files and source files. */
@Tag("local")
class JobFileTest {
  private Desk desk;

  @BeforeEach
  void sitDown(@TempDir Path folder) {
    desk = new Desk(folder, Path.of("/dev/null"));
  }

  private Desk.Outcome runLocal(String line) throws Exception {
    ProcessBuilder builder =
        desk.builder("run --local " + line).redirectInput(new File("/dev/null"));
    builder.environment().putAll(Repository.mpiSettings());
    builder.environment().put("OMPI_CC", "gcc");
    builder
        .environment()
        .merge(
            "PATH",
            Repository.path(".tools/openmpi/bin").toString(),
            (old, ours) -> ours + ":" + old);
    return Desk.finish(builder);
  }

  @Test
  void theGridTutorialPutsItsOutputInTheGivenFolderAndOverwritesNothing() throws Exception {
    desk.take("grid");
    runLocal("-f openmpi.jdl --output-dir results").expect(0);
    assertThat(desk.sixteenHellos("results/hello.out")).hasSize(1);
    assertThat(runLocal("-f openmpi.jdl --output-dir results").expect(1).err())
        .hasLineCount(1)
        .contains("hello.out", "--force");
  }

  @Test
  void aSourceFileIsCompiledWithItsHeaderAndOnlyItsResultComesHome() throws Exception {
    desk.take("heat");
    runLocal("-np 2 --output-dir results heat.c --steps 20 --size 50 --output r.txt").expect(0);
    assertThat(desk.folder.resolve("results").toFile().list()).containsExactly("r.txt");

    assertThat(runLocal("--pre false&&true heat.c").expect(1).err()).doesNotContain("mpicc");
    desk.write("broken.c", "int main() { return nothing; }\n");
    assertThat(runLocal("broken.c").expect(1).err()).contains("broken.c:1:");
  }

  @Test
  void aJobIsSkippedIfOneThatItWaitsForHasFailed() throws Exception {
    String any = "image: any, workers: 1, ";
    desk.write(
        "jobs.yaml",
        String.join(
            "\n---\n",
            ClusterJob.manifest("a", any + "command: [sh, -c, 'echo a; exit 3']"),
            ClusterJob.manifest("b", any + "command: [echo, b], after: [a]"),
            ClusterJob.manifest(
                "c", any + "command: [printenv, WORD], env: [{name: WORD, value: c}]"),
            ClusterJob.manifest("d", any + "command: [echo, d], after: [c]")));
    assertThat(runLocal("-f jobs.yaml").expect(3).out()).isEqualTo("a\nc\nd");
  }
}
