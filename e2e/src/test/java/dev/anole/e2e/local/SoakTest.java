package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Heat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("soak")
class SoakTest {
  /** Open MPI may not survive this. Then the job restarts, but it never hangs or errs. */
  @ParameterizedTest
  @ValueSource(strings = {"KILL", "TERM"})
  void aSecondLossAimedAtARepairEndsInTheRightAnswer(String signal) throws InterruptedException {
    Map<String, Integer> endings = new TreeMap<>();
    Random random = new Random(1);
    String answer = Heat.expectedChecksum(500, 96);
    for (int run = 0; run < 60; run++) {
      try (Command job =
          Command.startLocal(
              "--workers 4 --slots 2 --spares 2 --recovery Spawn --recovery-timeout 5s",
              "heat",
              "--steps",
              "500",
              "--size",
              "96",
              "--pace",
              "2",
              "--checkpoint-every",
              "20")) {
        List<Heat.Rank> ranks = Heat.awaitComputing(job.output, 8, 0);
        // The two workers do not keep each other's checkpoints.
        ProcessHandle second = Heat.agentOf(ranks.get(2));
        Heat.agentOf(ranks.get(6)).destroyForcibly();
        job.output.awaitMatch("takes the place");
        Thread.sleep(random.nextInt(150));
        Command.signal(signal, second.pid());
        Command.Result result = job.finish();
        assertThat(Heat.checksums(job.output)).as(job.output.toString()).containsExactly(answer);
        assertThat(result.code()).as(job.output.toString()).isZero();
        String ending =
            job.output.matches("restarting all ranks.*?: (\\D{1,30})").stream()
                .map(why -> "restarted: " + why.group(1))
                .findFirst()
                .orElse("healed");
        endings.merge(ending, 1, Integer::sum);
      }
    }
    System.out.println("SOAK second loss by SIG" + signal + ": " + endings);
  }

  /** The repetition's number seeds the choice of victims and moments. */
  @RepeatedTest(50)
  void heatHealsFromFiveLossesInTurn(RepetitionInfo run) throws InterruptedException {
    Random random = new Random(run.getCurrentRepetition());
    LosingRun.check(
        run.getCurrentRepetition() % 2,
        1000,
        random.ints(5, 0, 6).boxed().toList(),
        () -> random.nextInt(200));
  }
}
