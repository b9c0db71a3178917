package dev.anole.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.SandboxSpec;
import dev.anole.crds.formats.Records;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.plan.JobPlan;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Makes and changes jobs by the names that their fields have in a manifest. */
public final class Specs {
  /** Loaded only when it is needed, since it is slow to set up. */
  private static final class Json {
    static final KubernetesSerialization MAPPER = new KubernetesSerialization();
  }

  private Specs() {}

  public static MpiJob job(String name, Map<String, ?> fields) {
    MpiJob job = new MpiJob();
    job.setMetadata(new ObjectMetaBuilder().withName(name).build());
    job.setSpec(Json.MAPPER.convertValue(fields, MpiJobSpec.class));
    return job;
  }

  /** A copy in which these fields of the spec are replaced. */
  public static MpiJob with(MpiJob job, Map<String, ?> fields) {
    ObjectNode spec = Json.MAPPER.convertValue(job.getSpec(), ObjectNode.class);
    spec.setAll(Json.MAPPER.convertValue(fields, ObjectNode.class));
    return copy(job, Json.MAPPER.convertValue(spec, MpiJobSpec.class));
  }

  /** A copy in which these fields of the spec are not set. */
  public static MpiJob without(MpiJob job, List<String> fields) {
    ObjectNode spec = Json.MAPPER.convertValue(job.getSpec(), ObjectNode.class).remove(fields);
    return copy(job, Json.MAPPER.convertValue(spec, MpiJobSpec.class));
  }

  /** As {@link #with}, but quick enough for {@code anole validate}. */
  public static MpiJob withSandbox(MpiJob job, SandboxSpec sandbox) {
    return copy(job, Records.with(job.getSpec(), MpiJobSpec.class, "sandbox", sandbox));
  }

  private static MpiJob copy(MpiJob job, MpiJobSpec spec) {
    MpiJob copy = new MpiJob();
    copy.setMetadata(new ObjectMetaBuilder(job.getMetadata()).build());
    copy.setSpec(spec);
    return copy;
  }

  public static boolean readsInput(MpiJob job) {
    return job.getSpec() != null && Boolean.TRUE.equals(job.getSpec().stdin());
  }

  /** The one namespace that the jobs of a file name, if any does. */
  public static Optional<String> namespace(Path file, List<MpiJob> jobs) {
    List<String> named =
        jobs.stream()
            .map(job -> job.getMetadata().getNamespace())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (named.size() > 1) {
      throw Problem.badInput(
          file + " has jobs for several namespaces: " + String.join(", ", named));
    }
    return named.stream().findFirst();
  }

  /** As {@link JobPlans#of}, with a {@link Problem} for a job that is not valid. */
  public static JobPlan plan(MpiJob job) {
    try {
      return JobPlans.of(job);
    } catch (IllegalArgumentException e) {
      throw Problem.badInput(Trouble.describe(e));
    }
  }
}
