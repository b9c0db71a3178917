package dev.anole.crds.formats.jdl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.formats.Examples;
import dev.anole.crds.formats.JobFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the scripts that JDL becomes, with an mpirun that only says that it was called. */
@EnabledOnOs(OS.LINUX)
class JobScriptTest {
  private record Run(int code, String output) {}

  @TempDir Path folder;

  @Test
  void argumentsAreSplitAndNeverExpanded() throws Exception {
    Run run =
        run(
            """
            Executable = "/usr/bin/printf";
            Arguments = "'<%s>' a  'b c' \\"d's\\" e\\\\ f '' $(touch${IFS}x) `id` $HOME * ~ a;b";
            """);
    assertThat(run)
        .isEqualTo(new Run(0, "<a><b c><d's><e f><><$(touch${IFS}x)><`id`><$HOME><*><~><a;b>"));
  }

  @Test
  void environmentExpandsVariablesAndNothingElse() throws Exception {
    Run run =
        run(
            """
            Executable = "/usr/bin/printenv"; Arguments = "B";
            Environment = {"A=1 2", "B=$A:${A}x=$(id) `id` ${A:-'y'} $"};
            """);
    assertThat(run).isEqualTo(new Run(0, "1 2:1 2x=$(id) `id` ${A:-'y'} $\n"));
  }

  @Test
  void streamsGoToFilesWhateverTheirNames() throws Exception {
    Files.writeString(folder.resolve("my $(job).sh"), "#!/bin/sh\ncat; echo trouble >&2; exit 3");
    Files.writeString(folder.resolve("it's in"), "input\n");
    Run run =
        run(
            """
            Executable = "my $(job).sh"; StdInput = "it's in"; InputSandbox = "*";
            StdOutput = "-logs/a b"; StdError = "-logs/a b";
            """);
    assertThat(run).isEqualTo(new Run(3, ""));
    assertThat(folder.resolve("-logs/a b")).hasContent("input\ntrouble\n");
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0, 0, abc", "0, 3, 0, 3, abc", "4, 0, 0, 4, a", "0, 3, 5, 5, abc"})
  void prologueAndEpilogueSurroundTheProgram(
      int before, int program, int after, int code, String output) throws Exception {
    Run run =
        run(
            """
            Prologue = "/bin/sh"; PrologueArguments = "-c 'printf a; exit %d'";
            Executable = "/bin/sh"; Arguments = "-c 'printf b; exit %d'";
            Epilogue = "/bin/sh"; EpilogueArguments = "-c 'printf c; exit %d'";
            """
                .formatted(before, program, after));
    assertThat(run).isEqualTo(new Run(code, output));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          JobType = "MPICH"; Executable = "binary"                     | mpirun -np 4 -- ./binary
          Executable = "linked"; Environment = "PATH=/no"                | mpirun -np 4 -- ./linked
          JobType = "MPICH"; Executable = "wrapper"                    | wrapper
          JobType = "MPICH"; Executable = "/bin/sh"; Arguments = "wrapper" | wrapper
          Executable = "binary"; Arguments = "-n"                      | binary runs once; start ranks with mpirun or mpi-start
          Executable = "linked"                                        | mpirun -np 4 -- ./linked
          Executable = "/usr/bin/python3"; Arguments = "-u pi.py"      | mpirun -np 4 -- /usr/bin/python3 -u pi.py
          Executable = "/opt/mpi/bin/mpirun"; Arguments = "linked"     | mpirun linked
          """)
  void anMpiProgramGetsMpirunAndAWrapperDoesNot(String attributes, String output) throws Exception {
    Files.copy(Path.of("/bin/echo"), folder.resolve("binary"));
    Files.writeString(folder.resolve("linked"), "\177ELF\0\0libmpi.so.40\0");
    Files.writeString(
        folder.resolve("wrapper"), "#!/bin/sh\necho wrapper # calls mpirun, and so MPI_Init");
    Files.writeString(folder.resolve("pi.py"), "'''Start with mpirun.'''\nimport numpy, mpi4py");
    assertThat(run("CpuNumber = 4; InputSandbox = \"*\";" + attributes))
        .isEqualTo(new Run(0, output + "\n"));
  }

  private Run run(String jdl) throws IOException, InterruptedException {
    Path script = folder.resolve(".script");
    Files.writeString(
        script,
        Examples.spec(JobFiles.read(jdl, folder.resolve("a.jdl"), Examples.OFFLINE)).script());
    Path mpirun = Files.writeString(folder.resolve("mpirun"), "#!/bin/sh\necho mpirun \"$@\"");
    assertThat(mpirun.toFile().setExecutable(true)).isTrue();
    ProcessBuilder bash =
        new ProcessBuilder("bash", script.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    bash.environment()
        .putAll(
            Map.of(
                "PATH",
                folder + ":/usr/bin:/bin",
                "ANOLE_RANKS",
                "4",
                "I2G_MPI_START",
                folder + "/mpi-start"));
    Process process = bash.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output);
  }
}
