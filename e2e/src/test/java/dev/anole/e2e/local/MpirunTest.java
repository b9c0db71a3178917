package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The mpirun of job scripts, in jobs of two workers with two slots each. */
@Tag("local")
class MpirunTest {
  @TempDir Path folder;

  private String succeed(String script) throws IOException {
    Command.Result result = Toolchain.OPENMPI.runScript(folder, script, "");
    assertThat(result.code()).as(result.output()).isZero();
    return result.output();
  }

  @ParameterizedTest
  @EnumSource
  void theExampleFeedsOneStepsResultToTheNext(Toolchain toolchain) {
    Command.Result result =
        Command.run(toolchain.localRun(Repository.path("examples/steps/job.yaml"), folder));
    assertThat(result.code()).as(result.output()).isZero();
    assertThat(result.output()).contains("9592 primes up to 100000, and 1184 up to that");
    assertThat(folder.resolve("second.txt")).hasContent("1184");
  }

  @Test
  void flagsPlaceTheRanks() throws IOException {
    String script =
        """
        where() { mpirun "$@" sh -c 'echo $OMPI_COMM_WORLD_RANK ${ANOLE_WORKER##*-}' | sort | cut -c3 | xargs; }
        echo "$ANOLE_HOSTS" | tr , '\\n' > hosts
        echo "default $(where)"
        echo "three $(where -np 3)"
        echo "dealt $(where --map-by node)"
        echo "each $(where -ppn 1)"
        echo "crowded $(where --oversubscribe -n 6)"
        echo "listed $(where -machinefile hosts)"
        echo "here $(where -H localhost:2)"
        """;
    assertThat(succeed(script).lines())
        .contains(
            "default 0 0 1 1",
            "three 0 0 1",
            "dealt 0 1 0 1",
            "each 0 1",
            "crowded 0 0 0 1 1 1",
            "listed 0 0 1 1",
            "here 0 0");
  }

  @Test
  void wordsVariablesAndFoldersReachTheRanksAsTheyAre() throws IOException {
    String script =
        """
        mkdir 'my földer' tools
        printf '%s\\n' '#!/bin/sh' 'echo "$OMPI_COMM_WORLD_RANK|${PWD##*/}|$A|$B|$1|$2"' > tools/show
        chmod +x tools/show
        export LC_ALL=C A='$(a) é' PATH=$PWD/tools:$PATH
        mpiexec -n 2 -env B 'b b' show @x '' : -n 1 -wdir 'my földer' show '$(c) ü' '*'
        """;
    assertThat(succeed(script).lines())
        .contains("0|job|$(a) é|b b|@x|", "1|job|$(a) é|b b|@x|", "2|my földer|$(a) é||$(c) ü|*");
  }

  @Test
  void aScriptSeesEachStepsCodeAndGoesOn() throws IOException {
    String script =
        """
        mpirun sh -c 'exit 7' || echo "failed $?"
        mpirun -n 5 hello || echo "too many $?"
        mpirun --oversubscibe hello || echo "misspelt $?"
        mpirun no-such-program || echo "missing $?"
        timeout 1 mpirun sleep 600 || echo "stopped $?"
        mpirun -n 1 yes | head -n 1
        echo piped | mpirun -n 2 cat
        """;
    String output = succeed(script);
    assertThat(output.lines())
        .containsSubsequence(
            "failed 7", "too many 1", "misspelt 1", "missing 127", "stopped 124", "y", "piped");
    assertThat(output).contains("mpirun: 5 ranks do not fit", "did you mean --oversubscribe?");
  }

  @Test
  void heatWritesItsResultToAFileOrFails() throws IOException {
    String script =
        """
        mpirun heat --steps 5 --size 8 --output result > printed
        grep checksum printed | cmp - result && cat result
        mpirun heat --steps 5 --size 8 --output absent/result > /dev/null || echo "failed $?"
        """;
    assertThat(succeed(script))
        .containsSubsequence("after 5 steps", "heat: cannot write absent/result", "failed 1");
  }

  @Test
  void outsideAJobItSaysWhereItWorks() {
    Command.Result result =
        Command.run(
            new ProcessBuilder(Repository.path("dist/runtime/bin/mpirun").toString(), "hello"));
    assertThat(result.code()).isEqualTo(1);
    assertThat(result.output()).contains("works only in the script of an Anole job");
  }
}
