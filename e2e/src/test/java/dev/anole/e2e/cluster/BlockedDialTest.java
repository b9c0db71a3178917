package dev.anole.e2e.cluster;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("thorough")
class BlockedDialTest extends FaultTest {
  @Test
  void aWorkerThatCannotReachItsLauncherIsReportedWithAddressAndPort() {
    rationWorkersTo(0);
    ClusterJob job =
        namespace.submit(
            "job", "%s, workers: 1, %s, command: [hello]".formatted(ClusterJob.EXAMPLES, RATIONED));
    Pod launcher =
        Namespace.eventually()
            .until(() -> job.pod("launcher"), pod -> pod.getStatus().getPodIP() != null);

    Faults.Fault block = faults.blockDialsTo(launcher);
    endRationing();

    job.awaitMessage("job-worker-0.*" + Pattern.quote(launcher.getStatus().getPodIP()) + ":\\d+");
    block.end();
    job.awaitEnd("Succeeded");
  }
}
