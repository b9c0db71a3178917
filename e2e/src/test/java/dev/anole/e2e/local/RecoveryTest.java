package dev.anole.e2e.local;

import static dev.anole.e2e.support.Command.runLocal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each recovery policy makes of a loss. */
@Tag("local")
class RecoveryTest {
  private static final String[] HEAT = {"heat", "--steps", "1000", "--size", "96", "--pace", "2"};

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void heatOutlivesAllItsFirstWorkers(int spares) throws InterruptedException {
    LosingRun.check(spares, 1000, List.of(2, 0, 2, 4, 0), () -> 50);
  }

  @Test
  void theDemoPasses() {
    ProcessBuilder demo =
        Command.localRun("", "").command(Repository.path("examples/demo").toString());
    demo.environment()
        .merge("PATH", Repository.path("dist/bin").toString(), (old, ours) -> ours + ":" + old);
    assertThat(Command.run(demo).output()).contains("healed, and gave the same checksum");
  }

  @Test
  void aSingleKilledRankIsReplacedInItsOwnSlot() {
    try (Command job = Command.startLocal("--workers 2 --slots 2 --recovery Spawn", HEAT)) {
      Heat.Rank victim = Heat.awaitComputing(job.output, 4, 0).get(3);
      Command.signal("KILL", victim.pid());
      assertThat(Heat.awaitComputing(job.output, 4, 1).get(3).host()).isEqualTo(victim.host());
      assertThat(Heat.checksums(job.output)).containsExactly(Heat.expectedChecksum(1000, 96));
      assertThat(job.finish().code()).isZero();
    }
  }

  @Test
  void aFrozenWorkerIsLostWhenItsLeaseRunsOut() {
    try (Command job = Command.startLocal("--workers 3 --recovery Spawn --worker-lease 3s", HEAT)) {
      Heat.Rank victim = Heat.awaitComputing(job.output, 3, 0).get(1);
      Command.signal("STOP", Heat.agentOf(victim).pid());
      Command.signal("STOP", victim.pid());
      assertThat(Heat.checksums(job.output)).containsExactly(Heat.expectedChecksum(1000, 96));
      assertThat(job.finish().output())
          .contains("local-worker-1 was lost: it was silent for 3s")
          .doesNotContain("restarting");
    }
  }

  @Test
  void ranksPauseWhileTheCoordinatorIsSilentAndGoOnAfterwards() {
    try (Command job =
        Command.startLocal(
            "--workers 2 --recovery None --worker-lease 3s",
            "heat",
            "--steps",
            "2500",
            "--size",
            "96",
            "--pace",
            "2")) {
      Path stat =
          Path.of("/proc/" + Heat.awaitComputing(job.output, 2, 0).getFirst().pid() + "/stat");
      long coordinator =
          job.process
              .children()
              .filter(child -> child.info().commandLine().orElse("").endsWith("CoordinatorMain"))
              .findFirst()
              .orElseThrow()
              .pid();
      Command.signal("STOP", coordinator);
      try {
        await().during(Duration.ofSeconds(2)).until(() -> Files.readString(stat).contains(") T "));
      } finally {
        Command.signal("CONT", coordinator);
      }
      assertThat(Heat.checksums(job.output)).containsExactly(Heat.expectedChecksum(2500, 96));
      assertThat(job.finish().code()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Restart, lose-worker, a worker was lost",
    "Spawn, lose-worker, the program did not heal",
    "Spawn, lose-worker-at-end, no rank was between MPI_Init and MPI_Finalize"
  })
  void aLossThatIsNotHealedRestartsTheRanks(String policy, String how, String why) {
    var result = runLocal("-np 2 --recovery " + policy, "misbehave", how);
    assertThat(result.output()).contains("restarting all ranks: " + why, "result after 1 restarts");
    assertThat(result.code()).isZero();
  }

  @Test
  void aLossWhileSeveralSurvivorsWaitInFinalizeIsNoSuccess() {
    assertThat(
            runLocal("--workers 3 --slots 2 --recovery Spawn", "misbehave", "lose-worker-at-end")
                .output())
        .contains("result after 1 restarts");
  }

  @Test
  void aCrashThatIsNotHealedIsTheProgramsError() {
    assertThat(runLocal("-np 2 --recovery Spawn", "misbehave", "crash").code()).isEqualTo(139);
  }

  @Test
  void anExitThatRestartOnListsIsRetriedAndAnyOtherIsNot() {
    var result = runLocal("-np 2 --restart-on 3,4", "sh", "-c", "exit $((3 + ANOLE_RESTARTS))");
    assertThat(result.output()).contains("(restart 2)").doesNotContain("(restart 3)");
    assertThat(result.code()).isEqualTo(5);
  }

  @Test
  void everyRankIsWarnedOfAWorkersEndAndItsExitIsNoSuccess() {
    String script =
        "[ $ANOLE_RESTARTS = 0 ] || exit 0; trap 'echo saved; exit 0' USR2; echo agent $PPID; sleep 100 & wait";
    try (Command job =
        Command.startLocal("--workers 2 --slots 2 --warning usr2", "sh", "-c", script)) {
      Command.signal(
          "TERM", Long.parseLong(job.output.awaitMatches("agent (\\d+)", 4).getFirst().group(1)));
      Command.Result result = job.finish();
      assertThat(job.output.matches("^saved$")).hasSize(4);
      assertThat(result.output()).contains("(restart 1)");
      assertThat(result.code()).isZero();
    }
  }

  @Test
  void aProgramThatHasLeftItsProcessGroupDoesNotOutliveItsAttempt(@TempDir Path folder) {
    String script =
        """
        cd "$0"
        if [ $ANOLE_RESTARTS = 1 ]; then exec flock --nonblock lock echo alone; fi
        setsid flock lock sh -c 'touch held; exec sleep 100' &
        until [ -e held ]; do sleep 0.05; done
        exit 3""";
    var result = runLocal("-np 1 --restart-on 3", "sh", "-c", script, folder.toString());
    assertThat(result.output()).contains("alone");
  }

  @Test
  void recoveryStopsAtTheFailureLimit() {
    var result = runLocal("-np 1 --failure-limit 2", "sh", "-c", "kill -KILL $PPID; sleep 100");
    assertThat(result.output())
        .contains("(restart 2)", "failureLimit (2)")
        .doesNotContain("(restart 3)");
    assertThat(result.code()).isEqualTo(1);
  }
}
