package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.anole.e2e.support.BareJob;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Transcript;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real MPI program under coordinators that keep dying. */
@Tag("local")
class TakeoverTest {
  private static final int SPAWNS = 25;

  /** The spawns follow one another without a pause, so each death hits one somewhere. */
  @Test
  void everySpawnCompletesOnce(@TempDir Path scratch) throws Exception {
    Pool pool =
        new Pool(Pool.DEFAULT_NAME, List.of("dynamic", "grow", "2", "" + SPAWNS), 3, 2, 3, 0, true);
    Random random = new Random(1);
    try (BareJob job =
        new BareJob(JobPlan.of("job", List.of(pool), 2, Recovery.NONE, Limits.DEFAULT), scratch)) {
      Command coordinator = job.startCoordinator();
      IntStream.range(0, 3).forEach(number -> job.start(job.agent(number)));
      List<String> output = new ArrayList<>();
      int takeovers = 0;
      coordinator.output.awaitMatch("members");
      while (!coordinator.process.waitFor(random.nextInt(300), TimeUnit.MILLISECONDS)) {
        Command.signal("KILL", coordinator.process.pid());
        output.addAll(coordinator.finish().output().lines().toList());
        coordinator = job.startCoordinator();
        takeovers++;
        await()
            .pollInterval(Duration.ofMillis(10))
            .atMost(Transcript.PATIENCE)
            .until(hasTakenOverOrEnded(coordinator));
      }
      output.addAll(coordinator.finish().output().lines().toList());
      Ledger end = job.stored().ledger();
      assertThat(end.outcome())
          .as(String.join("\n", output))
          .get()
          .matches(Ledger.Outcome::succeeded);
      assertThat(end.restarts()).isZero();
      assertThat(takeovers).isGreaterThan(3);
      // A line that was written just before a death is written again, but none is lost.
      assertThat(output.stream().filter("members 4"::equals).count())
          .isBetween((long) SPAWNS, (long) SPAWNS + takeovers);
    }
  }

  private static Callable<Boolean> hasTakenOverOrEnded(Command coordinator) {
    return () ->
        !coordinator.process.isAlive() || !coordinator.output.matches("took over").isEmpty();
  }
}
