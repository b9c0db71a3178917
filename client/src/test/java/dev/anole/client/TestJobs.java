package dev.anole.client;

import dev.anole.client.job.JobState;
import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Jobs for tests. */
public final class TestJobs {
  private TestJobs() {}

  public static MpiJob job(String name, Map<String, ?> more) {
    Map<String, Object> fields =
        new HashMap<>(Map.of("image", "i", "workers", 1, "command", List.of("x")));
    fields.putAll(more);
    return Specs.job(name, fields);
  }

  /** {@code more} is further fields of the status, in YAML's flow style. */
  public static JobState state(String phase, int epoch, String more) {
    return new JobState(
        new KubernetesSerialization()
            .unmarshal(
                """
                metadata: {name: job}
                status: {phase: %s, epoch: %d, message: m, conditions: [], history: {attempt: 1, losses: []},
                  provisioning: {pendingWorkers: []}, %s}
                """
                    .formatted(phase, epoch, more),
                MpiJob.class));
  }
}
