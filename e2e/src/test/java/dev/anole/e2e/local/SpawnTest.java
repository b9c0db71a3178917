package dev.anole.e2e.local;

import static dev.anole.e2e.support.Command.runLocal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MPI's dynamic processes. */
@Tag("local")
class SpawnTest {
  @Test
  void takesAFreeSlotThenASpareThenANewWorker() {
    var result =
        runLocal("--workers 1 --slots 2 -np 1 --spares 1 --max-workers 3", "dynamic", "grow", "5");
    assertThat(result.output().lines().map(line -> line.replaceAll("child \\d on local-", "")))
        .containsExactlyInAnyOrder(
            "worker-0", "worker-1", "worker-1", "worker-2", "worker-2", "members 6");
    assertThat(result.code()).isZero();
  }

  @Test
  void reusesTheSlotsOfChildrenThatHaveJustDisconnected() {
    var result = runLocal("--workers 2 --slots 2 -np 2", "dynamic", "grow", "2", "10");
    assertThat(result.output().lines().filter("members 4"::equals)).as(result.output()).hasSize(10);
    assertThat(result.code()).isZero();
  }

  @Test
  void spawnsSeveralProgramsWithTheirOwnArgumentsAndDirectories() {
    assertThat(runLocal("--slots 2 -np 1 --max-workers 2", "dynamic", "multiple").output().lines())
        .containsExactlyInAnyOrder(
            "child 0 is app 0 with [a b] in /usr",
            "child 1 is app 1 with [$(c) é] in /etc",
            "child 2 is app 1 with [$(c) é] in /etc");
  }

  @Test
  void publishesLooksUpConnectsAndDisconnects() {
    assertThat(runLocal("-np 2", "dynamic", "names"))
        .isEqualTo(new Command.Result(0, "received 42; the name is gone"));
  }

  @ParameterizedTest
  @CsvSource({
    "--max-workers 3, dynamic, 2, 'maxWorkers (3) allows 3 slots, with 2 in use'",
    "--max-workers 3, dynamic, 2000000000, maxWorkers (3)",
    "--max-workers 3, no-such-program, 1, cannot run no-such-program",
    "--max-workers 3, true, 1, ''",
    "--max-workers 3 --spawn-timeout 1ms, dynamic, 1, no new worker came within spawnTimeout",
    "--max-workers 3 --recovery Spawn, no-such-program, 1, cannot run no-such-program"
  })
  void aSpawnThatCannotBeMetIsAnErrorOnEveryRank(
      String options, String program, String count, String why) {
    var result = runLocal("--workers 2 " + options, "dynamic", "refused", program, count);
    assertThat(result.output()).contains(why, "spawn failed on 2 ranks");
    assertThat(result.code()).isZero();
  }
}
