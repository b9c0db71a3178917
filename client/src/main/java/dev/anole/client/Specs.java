package dev.anole.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.plan.JobPlan;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;

/** Makes and changes jobs by the names that their fields have in a manifest. */
public final class Specs {
  private static final KubernetesSerialization JSON = new KubernetesSerialization();

  private Specs() {}

  public static MpiJob job(String name, Map<String, ?> fields) {
    MpiJob job = new MpiJob();
    job.setMetadata(new ObjectMetaBuilder().withName(name).build());
    job.setSpec(JSON.convertValue(fields, MpiJobSpec.class));
    return job;
  }

  /** A copy in which these fields of the spec are replaced. */
  public static MpiJob with(MpiJob job, Map<String, ?> fields) {
    ObjectNode spec = JSON.convertValue(job.getSpec(), ObjectNode.class);
    spec.setAll(JSON.convertValue(fields, ObjectNode.class));
    MpiJob copy = new MpiJob();
    copy.setMetadata(new ObjectMetaBuilder(job.getMetadata()).build());
    copy.setSpec(JSON.convertValue(spec, MpiJobSpec.class));
    return copy;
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
