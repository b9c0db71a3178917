package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.Pause;
import dev.anole.e2e.support.Tally;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Healthy workers are never declared lost, even with the shortest lease. */
@Tag("thorough")
class FalseLossTest extends FaultTest {
  private static final Duration STRAIN = Duration.ofSeconds(12);
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  @Test
  void whileRanksSpinOnEveryCore() {
    endure(job().slots(Math.min(CORES, 32)).habit("spin").submit(namespace));
  }

  @Test
  void whileRanksSpinUnderATightCpuLimit() {
    endure(job().slots(2).habit("spin").with("resources: {limits: {cpu: 100m}}").submit(namespace));
  }

  @Test
  void whileRanksFloodTheLog() {
    endure(job().slots(2).habit("flood").submit(namespace));
  }

  @Test
  void whileTheApiServerIsSlow() {
    Tally tally = job().submit(namespace).awaitRunning();
    Faults.Fault slowness = faults.slowApi();
    Pause.of(STRAIN.multipliedBy(2));
    tally.awaitProgress();
    slowness.end();
    assertUnharmed(tally);
  }

  /** Without recovery, any loss fails the job. */
  private static Tally.Spec job() {
    return Tally.named("job", 2).with("recovery: None, workerLease: 1s");
  }

  private static void endure(Tally tally) {
    tally.awaitRunning();
    Pause.of(STRAIN);
    assertUnharmed(tally);
  }

  private static void assertUnharmed(Tally tally) {
    JsonNode status = tally.finish(0, 0);
    assertThat(status.at("/history/losses")).isEmpty();
    assertThat(status.path("epoch").asInt()).as("launchers").isEqualTo(1);
  }
}
