package dev.anole.client.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.anole.client.Specs;
import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The two small jobs by which {@link Doctor} tries the cluster. Each also deletes itself in time.
 */
final class Probes {
  private static final String TIME_TO_LIVE = "2m";

  /** A namespace with a quota admits no pod without them. */
  private static final Map<String, ?> RESOURCES =
      Map.of(
          "requests", Map.of("cpu", "250m", "memory", "256Mi"),
          "limits", Map.of("cpu", "1", "memory", "512Mi"));

  private Probes() {}

  /** Stays queued for an upload that never comes, so it has a store on a claim and nothing else. */
  static MpiJob store(String image) {
    String name = freshName();
    return Specs.job(
        name,
        Map.of(
            "image",
            image,
            "command",
            List.of("true"),
            "workers",
            1,
            "sandbox",
            Map.of("upload", true),
            "after",
            List.of(name + "-never"),
            "ttlAfterFinished",
            TIME_TO_LIVE));
  }

  /** Compiles probe.c as {@code anole run} would, and runs it on two nodes if it can. */
  static MpiJob mpi(String image, Duration patience) {
    String name = freshName();
    Map<String, Object> fields = new HashMap<>();
    fields.put("image", image);
    fields.put("workers", 2);
    fields.put("sandbox", Map.of("files", List.of(Map.of("path", "probe.c", "text", source()))));
    fields.put("hooks", Map.of("pre", "mpicc -o probe probe.c"));
    fields.put("command", List.of("./probe"));
    fields.put("resources", RESOURCES);
    fields.put(
        "env",
        List.of(
            // Open MPI connects lazily, so only at the end does it know what it has used.
            Map.of("name", "OMPI_MCA_hook_comm_method_display", "value", "mpi_finalize"),
            Map.of(
                "name",
                "PROBE_NODE",
                "valueFrom",
                Map.of("fieldRef", Map.of("fieldPath", "spec.nodeName")))));
    fields.put("template", Map.of("spec", Map.of("affinity", apart(name))));
    fields.put("deadline", patience.plusMinutes(1).toSeconds() + "s");
    fields.put("ttlAfterFinished", TIME_TO_LIVE);
    return Specs.job(name, fields);
  }

  private static Map<String, ?> apart(String job) {
    Map<String, ?> term =
        Map.of(
            "topologyKey",
            "kubernetes.io/hostname",
            "labelSelector",
            Map.of("matchLabels", Map.of(JobLabels.JOB, job, JobLabels.ROLE, JobLabels.WORKER)));
    return Map.of(
        "podAntiAffinity",
        Map.of(
            "preferredDuringSchedulingIgnoredDuringExecution",
            List.of(Map.of("weight", 100, "podAffinityTerm", term))));
  }

  private static String freshName() {
    return "anole-doctor-" + UUID.randomUUID().toString().substring(0, 8);
  }

  private static String source() {
    try (InputStream in = requireNonNull(Probes.class.getResourceAsStream("probe.c"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
