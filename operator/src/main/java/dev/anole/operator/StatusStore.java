package dev.anole.operator;

import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** Writes statuses, and exports as metrics what they say. */
@Singleton
final class StatusStore {
  private final KubernetesClient client;
  private final Caches caches;
  private final Counter replacements;
  private final Counter restarts;

  StatusStore(KubernetesClient client, Caches caches, MeterRegistry registry) {
    this.client = client;
    this.caches = caches;
    replacements =
        Counter.builder("anole.replacements")
            .description("Workers that took the place of a lost one")
            .register(registry);
    restarts =
        Counter.builder("anole.restarts")
            .description("Times that a job started all its ranks again")
            .register(registry);
    for (JobPhase phase : JobPhase.values()) {
      Gauge.builder("anole.jobs", () -> caches.jobs().filter(job -> phaseOf(job) == phase).count())
          .description("MPIJobs by phase")
          .tag("phase", phase.text())
          .register(registry);
    }
  }

  /** Does nothing if the status is stored already, and throws if the job has changed meanwhile. */
  void store(MpiJob job, MpiJobStatus status) {
    MpiJobStatus before = job.getStatus();
    if (status.equals(before)) {
      return;
    }
    // A patch, since sending the spec back would be slow, and impossible if it cannot be decoded.
    String patch =
        client
            .getKubernetesSerialization()
            .asJson(
                List.of(
                    Map.of(
                        "op",
                        "replace",
                        "path",
                        "/metadata/resourceVersion",
                        "value",
                        job.getMetadata().getResourceVersion()),
                    Map.of("op", "add", "path", "/status", "value", status)));
    caches.update(
        job,
        _ ->
            client
                .resource(job)
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON), patch));
    replacements.increment(
        Math.max(0, status.replacements() - (before == null ? 0 : before.replacements())));
    restarts.increment(Math.max(0, status.restarts() - (before == null ? 0 : before.restarts())));
  }

  static JobPhase phaseOf(MpiJob job) {
    return job.getStatus() == null ? JobPhase.STARTING : job.getStatus().phase();
  }
}
