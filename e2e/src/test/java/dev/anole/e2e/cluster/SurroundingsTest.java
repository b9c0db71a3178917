package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sidecars, quotas and limit ranges need no tuning. */
class SurroundingsTest extends FaultTest {
  @Test
  @Tag("thorough")
  void sidecarsThatStartLateAndNeverExitHoldNothingUp() {
    String forEver = ClusterJob.EXAMPLES + ", command: [sleep, infinity]";
    ClusterJob job =
        namespace.submit(
            "job",
            """
            %s, workers: 2, command: [misbehave, exit, '3'], template: {spec: {terminationGracePeriodSeconds: 1,
              initContainers: [{name: native, restartPolicy: Always, %s, lifecycle: {postStart: {exec: {command: [sleep, '3']}}}}],
              containers: [{name: main}, {name: plain, %<s}]}}"""
                .formatted(ClusterJob.PROGRAMS, forEver));

    assertThat(job.awaitEnd("Failed").path("exitCode").asInt()).isEqualTo(3);

    awaitGone("job-worker-0");
    Namespace.eventually().until(() -> job.pod("worker-1").getStatus().getPhase().equals("Failed"));
    assertThat(job.pod("worker-1").getStatus().getContainerStatuses())
        .allMatch(container -> container.getState().getRunning() == null);
  }

  @Test
  @Tag("cluster")
  void anolesOwnContainersFitAQuotaAndALimitRange() {
    namespace.apply(
        """
        apiVersion: v1
        kind: LimitRange
        metadata: {name: narrow}
        spec:
          limits:
            - type: Container
              min: {cpu: 150m, memory: 150Mi}
              max: {cpu: 800m, memory: 400Mi}
              default: {cpu: 600m, memory: 300Mi}
              defaultRequest: {cpu: 200m, memory: 200Mi}
              maxLimitRequestRatio: {cpu: 3, memory: 1500m}
        """);
    namespace.kubectl(
        "create",
        "quota",
        "all",
        "--hard=requests.cpu=1,limits.cpu=2,requests.memory=1Gi,limits.memory=1Gi");

    namespace
        .submit("job", ClusterJob.EXAMPLES + ", runtime: Injected, workers: 2, command: [hello]")
        .awaitEnd("Succeeded");
  }
}
