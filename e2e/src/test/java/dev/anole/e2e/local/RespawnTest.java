package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Repository;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Plain ULFM programs, in cases that have gone wrong for users of Open MPI's own launcher. */
@Tag("local")
class RespawnTest {
  private static final String ROOM_FOR_CHILDREN = "--workers 2 --max-workers 4";

  @Test
  void aDeadRanksSlotIsFreeForItsReplacement() {
    assertThat(succeed("--workers 1 --slots 2", "replace", "1"))
        .contains("2 ranks, 1 losses, total 30");
  }

  @Test
  void spawnAndMergeWorkWithUlfmOnAndNoFailure() {
    assertThat(succeed(ROOM_FOR_CHILDREN, "merge")).isEqualTo("4 ranks met");
  }

  @Test
  void parentsAndSiblingsSeeAChildFailAndCanShrink() {
    assertThat(succeed(ROOM_FOR_CHILDREN, "child-dies"))
        .contains(
            "rank 0 saw a failed process and shrank to 3",
            "rank 1 saw a failed process and shrank to 3",
            "rank 2 saw a failed process and shrank to 3");
  }

  @Test
  void aSecondRecoveryReplacesTheRootOfTheFirst() {
    assertThat(succeed("--workers 3", "replace", "1", "0")).contains("3 ranks, 2 losses, total 90");
  }

  /** When this fails, Open MPI has been mended, and docs/libraries.md can drop that limit. */
  @Test
  void finalizeCrashesOnTwoCommunicatorsThatSpanWorldsUnderMpirunToo() {
    ProcessBuilder stock = Command.localRun("", "");
    stock.command(
        Repository.path(".tools/openmpi/bin/mpirun").toString(),
        "--allow-run-as-root",
        "--with-ft",
        "ulfm",
        "--oversubscribe",
        "-n",
        "2",
        "respawn",
        "merge-and-keep");
    stock.environment().put("OMPI_MCA_btl_tcp_if_include", "lo");
    try (Command mpirun = new Command(stock)) {
      mpirun.output.awaitMatch("ompi_dpm_dyn_finalize");
      assertThat(mpirun.output.matches("4 ranks met|Segmentation fault")).hasSizeGreaterThan(1);
      mpirun.process.descendants().forEach(ProcessHandle::destroyForcibly); // The others hang.
    }
  }

  private static String succeed(String options, String... arguments) {
    ProcessBuilder job = Command.localRun(options + " --recovery Spawn", "respawn");
    job.command().addAll(List.of(arguments));
    Command.Result result = Command.run(job);
    assertThat(result.code()).as(result.output()).isZero();
    assertThat(result.output()).doesNotContain("restarting", "SIGSEGV");
    return result.output();
  }
}
