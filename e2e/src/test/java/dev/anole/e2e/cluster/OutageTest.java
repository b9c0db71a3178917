package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.LocalCluster;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Pause;
import dev.anole.e2e.support.Tally;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The operator or the API server is away. */
@Tag("thorough")
class OutageTest extends FaultTest {
  @Test
  void aJobHealsWhileTheOperatorRestarts() {
    Tally tally = Tally.named("job", 3).with("recovery: Spawn").submit(namespace).awaitRunning();
    List<Tally.Holder> before = tally.holders();

    Operator.kill();
    namespace.forceDelete("job-worker-2");

    tally.awaitSuccessor(2, before.get(2));
    tally.finish(1, 0);
    assertThat(without(tally.holders(), 2)).isEqualTo(without(before, 2));
  }

  @Test
  void ranksComputeOnWhileTheApiServerIsStoppedForAMinute() {
    Tally calm = Tally.named("calm", 2).with("workerLease: 2s").submit(namespace);
    Tally hurt = Tally.named("hurt", 3).with("recovery: Spawn, spares: 1").submit(namespace);
    List<Tally.Holder> calmBefore = calm.awaitRunning().holders();
    List<Tally.Holder> hurtBefore = hurt.awaitRunning().holders();
    hurt.job().awaitSpare();
    Pod doomed = hurt.job().pod("worker-1");

    Faults.Fault outage = faults.stopApi();
    assertThat(LocalCluster.signal(doomed, "SIGKILL", LocalCluster.Reach.ALL_PROCESSES)).isTrue();
    for (int part = 0; part < 6; part++) {
      Pause.of(Duration.ofSeconds(10));
      calm.awaitProgress();
    }
    outage.end();

    hurt.awaitSuccessor(1, hurtBefore.get(1));
    hurt.finish(1, 0);
    calm.finish(0, 0);
    assertThat(calm.holders()).isEqualTo(calmBefore);
    assertThat(without(hurt.holders(), 1)).isEqualTo(without(hurtBefore, 1));
  }

  @Test
  void aSpawnInFlightCompletesOnceAfterLauncherOperatorAndApiServerWereAway() {
    rationWorkersTo(2);
    ClusterJob job =
        namespace.submit(
            "job",
            "%s, workers: 2, maxWorkers: 4, %s, command: [dynamic, grow, '1']"
                .formatted(ClusterJob.PROGRAMS, RATIONED));
    job.awaitMessage("job-worker-2.*exceeded quota");

    namespace.forceDelete("job-launcher");
    job.awaitEvents("TookOver");
    Operator.kill();
    Operator.pod();
    faults.stopApi();
    Pause.of(Duration.ofSeconds(10));
    faults.close();
    endRationing();

    JsonNode status = job.awaitEnd("Succeeded");
    assertThat(status.path("restarts").asInt(-1)).isZero();
    assertThat(namespace.kubectl("logs", "--selector=mpi.anole.dev/role=launcher", "--tail=-1"))
        .containsOnlyOnce("child 0 on job-worker-")
        .containsOnlyOnce("members 3");
    assertThat(namespace.kubectl("get", "events", "--field-selector=reason=Scheduled").lines())
        .filteredOn(line -> line.contains("job-worker-"))
        .hasSize(3);
  }
}
