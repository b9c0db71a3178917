package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Heat;
import java.util.List;
import java.util.function.IntSupplier;

/** A local run of heat that loses workers, one after another, and must heal from each loss. */
final class LosingRun {
  private static final int RANKS = 6;
  private static final int SIZE = 96;

  private LosingRun() {}

  /**
   * @param victims the ranks whose workers are killed
   * @param delays how long, in milliseconds, all ranks compute before each kill
   */
  static void check(int spares, int steps, List<Integer> victims, IntSupplier delays)
      throws InterruptedException {
    String options = "--workers 3 --slots 2 --recovery Spawn --spares " + spares;
    try (Command job =
        Command.startLocal(
            options,
            "heat",
            "--steps",
            "" + steps,
            "--size",
            "" + SIZE,
            "--pace",
            "2",
            "--checkpoint-every",
            "20")) {
      List<Heat.Rank> before = Heat.awaitComputing(job.output, RANKS, 0);
      for (int loss = 1; loss <= victims.size(); loss++) {
        Thread.sleep(delays.getAsInt());
        Heat.Rank victim = before.get(victims.get(loss - 1));
        Heat.agentOf(victim).destroyForcibly();
        List<Heat.Rank> after = Heat.awaitComputing(job.output, RANKS, loss);
        assertThat(after)
            .containsAll(
                before.stream().filter(rank -> !rank.host().equals(victim.host())).toList())
            .noneMatch(rank -> rank.host().equals(victim.host()));
        before = after;
      }
      Command.Result result = job.finish();
      assertThat(result.output()).doesNotContain("restarting");
      assertThat(Heat.checksums(job.output)).containsExactly(Heat.expectedChecksum(steps, SIZE));
      assertThat(result.code()).as(result.output()).isZero();
    }
  }
}
