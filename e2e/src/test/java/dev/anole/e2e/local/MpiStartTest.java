package dev.anole.e2e.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** mpi-start with real steps. Its rules are tested with the type dummy, which needs no job. */
@Tag("local")
class MpiStartTest {
  @TempDir Path folder;

  /** As in a job of two workers with four slots, of which six ranks were asked for. */
  private Command.Result dummy(String hooks, String... arguments) throws IOException {
    Files.writeString(folder.resolve("my hooks"), hooks);
    ProcessBuilder builder =
        new ProcessBuilder(Repository.path("dist/runtime/bin/mpi-start").toString());
    builder.command().addAll(List.of("-t", "dummy", "-pre", "my hooks", "-post", "my hooks"));
    builder.command().addAll(List.of(arguments));
    builder.environment().putAll(Map.of("ANOLE_HOSTS", "a:4,b:4", "ANOLE_RANKS", "6"));
    return Command.run(builder.directory(folder.toFile()));
  }

  @ParameterizedTest
  @EnumSource
  void theGridTutorialBringsHomeSixteenHellos(Toolchain toolchain) throws IOException {
    ProcessBuilder job = toolchain.localRun(Repository.path(toolchain.jdl), folder);
    job.environment().remove("LD_RUN_PATH"); // Finding the library is mpi-start's task.
    Command.Result result = Command.run(job);
    assertThat(result.code()).as(result.output()).isZero();
    List<String> lines = Files.readAllLines(folder.resolve("hello.out"));
    assertThat(lines).hasSize(18).startsWith("Compiling hello.c").doesNotHaveDuplicates();
    assertThat(lines.subList(1, 17))
        .allMatch(line -> line.matches("Hello from rank \\d+ of 16 on .+"));
    assertThat(lines.getLast()).startsWith("Ran 16 ranks");
  }

  @Test
  void whatOnlyAShellCouldReadIsRefusedBeforeTheRun() throws IOException {
    Command.Result redirected = dummy("I2G_MPI_APPLICATION_ARGS='ran < in.dat'", "echo");
    assertThat(redirected.code()).isEqualTo(1);
    assertThat(redirected.output()).contains("I2G_MPI_APPLICATION_STDIN");
    assertThat(dummy("", "echo", "<", "a\\b").output()).isEqualTo("< a\\b");

    Command.Result broken = dummy("pre_run_hook() { echo ran; }\npost_run_hook() { fi }", "true");
    assertThat(broken.code()).isEqualTo(2);
    assertThat(broken.output().lines()).doesNotContain("ran");
  }

  @Test
  void aPostHookGathersWhatRanksWroteOnEachHost() throws IOException {
    String script =
        """
        cat > hooks <<'END'
        pre_run_hook() { mpi_start_export_variable WORD 'a b'; }
        fetch() { copy_from_node "$1" part "part of $1"; }
        post_run_hook() { mpi_start_foreach_host fetch && cat 'part of '*; }
        END
        $I2G_MPI_START -pnode -pre hooks -post hooks sh -c 'echo $WORD $OMPI_COMM_WORLD_RANK > part'
        """;
    Command.Result result = Toolchain.OPENMPI.runScript(folder, script, "");
    assertThat(result.code()).as(result.output()).isZero();
    assertThat(result.output().lines()).containsSequence("a b 0", "a b 1");
  }

  @Test
  void onlyLamIsSwappedForAnotherLibrary() throws IOException {
    String script =
        """
        mpi-start -t lam -np 1 hello
        mkdir -p site/bin site/lib && ln -s /bin/false site/bin/mpirun
        echo 'pre_run_hook() { mpirun --version; }' > hook
        MPI_OPENMPI_PATH=$PWD/site mpi-start -t openmpi -pre hook -np 2 hello
        mpi-start -t mpich2 hello || echo "refused $?"
        """;
    assertThat(Toolchain.OPENMPI.runScript(folder, script, "").output())
        .contains("using its successor, Open MPI", "rank 0 of 1", "mpirun (Anole)", "rank 1 of 2")
        .contains("MPICH2 was asked for", "the MPI here is Open MPI", "refused 1")
        .doesNotContain("of 4");
  }

  @ParameterizedTest
  @CsvSource({
    "-x A, 6 4",
    "-np 3, 3 4",
    "-pnode, 2 4",
    "-pnode -npnode 2, 4 2",
    "-npsocket 3 -pcore, 6 1",
    "-npcore 2 -np 3, 16 1"
  })
  void countsRanksAndThreads(String flags, String expected) throws IOException {
    String hook = "pre_run_hook() { echo $MPI_START_NP $OMP_NUM_THREADS; }";
    assertThat(dummy(hook, (flags + " -d MPI_USE_OMP=1 true").split(" ", -1)).output().lines())
        .endsWith(expected);
  }

  @Test
  void hooksSeeTheHostsAndTheirChangesLast() throws IOException {
    String hooks =
        """
        declare -x DECLARED=kept
        pre_run_hook() {
          echo $MPI_START_NSLOTS $MPI_START_NHOSTS $MPI_START_NSLOTS_PER_HOST $MPI_MPICC
          cat $MPI_START_MACHINEFILE $MPI_START_HOSTFILE $MPI_START_HOST_SLOTS_FILE | xargs
          mkdir inner && cd inner && echo 'echo $DECLARED $1' > made
          I2G_MPI_APPLICATION=made I2G_MPI_APPLICATION_ARGS=changed
        }
        post_run_hook() { echo post in ${PWD##*/}; }
        """;
    assertThat(dummy(hooks, "false").output().lines())
        .containsExactly(
            "8 2 4 mpicc", "a a a a b b b b a b a 4 b 4", "kept changed", "post in inner");
  }

  @ParameterizedTest
  @CsvSource({
    "true,      0, true,     0, ran post",
    "true,      5, true,     5, ran post",
    "true,      5, return 6, 6, ran post",
    "set -eu,   5, true,     5, ran post",
    "return 4,  0, true,     4, ''",
    "exit 0,    5, true,     0, ''",
    "fi,        0, true,     2, ''"
  })
  void exitCodes(String pre, int program, String post, int expected, String printed)
      throws IOException {
    String hooks =
        "pre_run_hook() { %s; }; post_run_hook() { echo post; %s; }".formatted(pre, post);
    Command.Result result = dummy(hooks, "sh", "-c", "echo ran; exit " + program);
    assertThat(result.code()).as(result.output()).isEqualTo(expected);
    assertThat(
            result.output().lines().filter(line -> line.matches("ran|post")).collect(joining(" ")))
        .isEqualTo(printed);
  }

  @Test
  void namesAndArgumentsStayText() throws IOException {
    Files.writeString(folder.resolve("my $(touch ran) program"), "#!/bin/sh\nprintf '[%s]' \"$@\"");
    assertThat(
            dummy("", "my $(touch ran) program", "it's \"so\"", "", "*", "a&b`touch ran`").output())
        .isEqualToIgnoringNewLines("[it's \"so\"][][*][a&b`touch ran`]");
    assertThat(
            dummy(
                    "",
                    "-d",
                    "I2G_MPI_APPLICATION=printf [%s]",
                    "-d",
                    "I2G_MPI_APPLICATION_ARGS=* 'a b' $(touch ran)")
                .output())
        .isEqualToIgnoringNewLines("[*][a b][$(touch][ran)]");
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void redirectsTheProgramAndNotTheHooks() throws IOException {
    Files.writeString(folder.resolve("in"), "fed\n");
    String hook = "pre_run_hook() { echo hook; }";
    assertThat(
            dummy(
                    hook,
                    "-i",
                    "in",
                    "-o",
                    "o e",
                    "-e",
                    "o e",
                    "-pcmd",
                    "time",
                    "sh",
                    "-c",
                    "cat; echo err >&2")
                .output())
        .isEqualToIgnoringNewLines("hook");
    assertThat(folder.resolve("o e")).content().startsWith("fed\nerr\n").contains("real");
  }

  @Test
  void eachLevelOfVerbositySaysMore() throws IOException {
    assertThat(dummy("", "-d", "I2G_MPI_START_DEBUG=1", "true").output()).isEmpty();
    assertThat(dummy("", "-v", "true").output())
        .contains("mpi-start [INFO   ]: 8 slots on 2 hosts", "=== mpi-start: running true ===")
        .doesNotContain("DEBUG");
    assertThat(dummy("", "-vv", "true").output()).contains("[DEBUG  ]").doesNotContain("\n+ ");
    assertThat(dummy("", "-vvv", "true").output()).contains("\n+ ");
  }

  @ParameterizedTest
  @CsvSource({
    "-q true, 1, unknown flag -q",
    "-np, 1, -np needs a value",
    "-np 1+1 true, 1, I2G_MPI_NP must be a number",
    "-d a[0]=1 true, 1, is not a variable",
    "-v, 1, no program",
    "-i absent true, 1, absent",
    "-t pvm true, 2, unknown MPI type",
    "-c absent true, 2, configuration file absent",
    "-t openmpi -d MPI_OPENMPI_VERSION=5.0.11 -d I2G_MPI_VERSION=1.4 true, 1, the version here is 5.0.11",
    "-d ANOLE_HOSTS= true, 3, only in the script of an Anole job"
  })
  void refusesWithTheCause(String arguments, int code, String cause) throws IOException {
    Command.Result result = dummy("", arguments.split(" ", -1));
    assertThat(result.output()).contains(cause);
    assertThat(result.code()).isEqualTo(code);
  }
}
