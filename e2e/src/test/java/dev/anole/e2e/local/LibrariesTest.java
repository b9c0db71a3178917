package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Repository;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same programs under the MPI libraries that have no ULFM. */
@Tag("local")
class LibrariesTest {
  /** Each is named after its tool, and has the test programs in build/TOOL. */
  enum Library {
    MPICH,
    INTELMPI,
    OPENMPI4;

    Command.Result run(String options, String program, String... arguments) {
      List<String> command =
          new ArrayList<>(
              List.of(
                  Repository.path("build/" + name().toLowerCase(Locale.ROOT) + "/" + program)
                      .toString()));
      command.addAll(List.of(arguments));
      ProcessBuilder job = Command.localRun(options, command.toArray(String[]::new));
      // With UCX, MPICH leaves the address out of a port's name, and cannot connect or spawn.
      job.environment().put("MPIR_CVAR_CH4_NETMOD", "ofi");
      // It also mixes up the hosts of merged worlds, under its own mpiexec too.
      job.environment().put("MPIR_CVAR_DEVICE_COLLECTIVES", "none");
      return Command.run(job);
    }
  }

  /** This Open MPI 4 has PMIx 3 built in, whose ranks cannot find those of another world. */
  @ParameterizedTest
  @EnumSource(names = {"MPICH", "INTELMPI"})
  void launchesOneWorldAndSpawnsOntoNewWorkers(Library library) {
    var result = library.run("--workers 2 --slots 2 -np 3 --max-workers 3", "dynamic", "grow", "3");
    assertThat(result.output()).contains("members 6", "on local-worker-2");
    assertThat(result.code()).as(result.output()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"MPICH", "INTELMPI"})
  void spawnsSeveralPrograms(Library library) {
    assertThat(library.run("--slots 2 -np 1 --max-workers 2", "dynamic", "multiple").output())
        .contains("child 0 is app 0 with [a b] in /usr", "child 2 is app 1 with [$(c) é] in /etc");
  }

  @ParameterizedTest
  @EnumSource
  void publishesNames(Library library) {
    assertThat(library.run("-np 2", "dynamic", "names").output())
        .contains("received 42; the name is gone");
  }

  @ParameterizedTest
  @EnumSource
  void anAbortGivesTheJobItsCode(Library library) {
    assertThat(library.run("-np 2", "misbehave", "abort", "7").code()).isEqualTo(7);
  }

  @ParameterizedTest
  @EnumSource
  void aLostWorkerRestartsTheRanks(Library library) {
    var result = library.run("-np 2", "misbehave", "lose-worker");
    assertThat(result.output()).contains("result after 1 restarts");
    assertThat(result.code()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"MPICH", "INTELMPI"})
  void spawnAsAPolicyIsRefusedAtTheStart(Library library) {
    var result = library.run("-np 2 --recovery Spawn", "misbehave", "nothing");
    assertThat(result.output())
        .contains("recovery: Spawn needs Open MPI 5")
        .doesNotContain("result after");
    assertThat(result.code()).isEqualTo(1);
  }
}
