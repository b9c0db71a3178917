package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Library;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The same programs under the MPI libraries that have no ULFM. */
@Tag("local")
class LibrariesTest {
  private static Command.Result run(
      Library library, String options, String program, String... arguments) {
    return Command.run(library.localRun(options, program, arguments));
  }

  @ParameterizedTest
  @EnumSource
  void launchesOneWorldAndSpawnsOntoNewWorkers(Library library) {
    var result =
        run(library, "--workers 2 --slots 2 -np 3 --max-workers 3", "dynamic", "grow", "3");
    assertThat(result.output()).contains("members 6", "on local-worker-2");
    assertThat(result.code()).as(result.output()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void spawnsSeveralPrograms(Library library) {
    assertThat(run(library, "--slots 2 -np 1 --max-workers 2", "dynamic", "multiple").output())
        .contains("child 0 is app 0 with [a b] in /usr", "child 2 is app 1 with [$(c) é] in /etc");
  }

  @ParameterizedTest
  @EnumSource
  void publishesNames(Library library) {
    ProcessBuilder job = library.localRun("-np 2", "dynamic", "names");
    job.environment().put("MPIR_CVAR_CH4_NETMOD", "ofi"); // See docs/libraries.md.
    assertThat(Command.run(job).output()).contains("received 42; the name is gone");
  }

  @ParameterizedTest
  @EnumSource
  void anAbortGivesTheJobItsCode(Library library) {
    assertThat(run(library, "-np 2", "misbehave", "abort", "7").code()).isEqualTo(7);
  }

  @ParameterizedTest
  @EnumSource
  void aLostWorkerRestartsTheRanks(Library library) {
    var result = run(library, "-np 2", "misbehave", "lose-worker");
    assertThat(result.output()).contains("result after 1 restarts");
    assertThat(result.code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "MPICH, uses MPICH or one of its family",
    "INTELMPI, uses MPICH or one of its family",
    "DEBIAN_OPENMPI, uses an Open MPI that is older or was built without it"
  })
  void spawnAsAPolicyIsRefusedAtTheStart(Library library, String why) {
    assertRefused(run(library, "-np 2 --recovery Spawn", "misbehave", "nothing"), why);
  }

  @Test
  void spawnAsAPolicyIsRefusedWhenEvenAScriptSwitchesUlfmOff() {
    String script = "OMPI_MCA_mpi_ft_enable=0 misbehave nothing; exit $?";
    assertRefused(
        Command.runLocal("-np 2 --recovery Spawn", "sh", "-c", script), "has it switched off");
  }

  @Test
  void openMpi5BehindAScriptIsNotRefused() {
    var result =
        Command.runLocal("-np 2 --recovery Spawn", "sh", "-c", "misbehave nothing; exit $?");
    assertThat(result.code()).as(result.output()).isZero();
  }

  private static void assertRefused(Command.Result result, String why) {
    assertThat(result.output())
        .contains("recovery: Spawn needs Open MPI 5 with ULFM", why)
        .doesNotContain("going wrong");
    assertThat(result.code()).isEqualTo(1);
  }
}
