package dev.anole.operator.pods;

import dev.anole.crds.JobLabels;
import dev.anole.crds.JobNames;
import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Identity.Role;
import dev.anole.protocol.manager.RuntimeEnvironment;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The names and metadata of what a job owns, and the Secret with its credentials. */
public final class JobObjects {
  private JobObjects() {}

  public static String launcherName(MpiJob job, int epoch) {
    return JobNames.launcher(job.getMetadata().getName(), epoch);
  }

  /**
   * That of its Secret, its NetworkPolicy, its claim and its folder in the store. The operator may
   * read none of them, but with the UID in the name, one that exists is this job's.
   */
  public static String uniqueName(MpiJob job) {
    return job.getMetadata().getName() + "-" + job.getMetadata().getUid();
  }

  public static Secret secret(MpiJob job, Authority authority) {
    SecretBuilder secret =
        new SecretBuilder().withMetadata(metadata(job, uniqueName(job))).withImmutable(true);
    List<Role> roles = new ArrayList<>(List.of(Role.COORDINATOR, Role.WORKER));
    if (JobPlans.of(job).workflow().needsStore()) {
      roles.add(Role.STORE);
    }
    for (Role role : roles) {
      secret.addToStringData(
          key(role), authority.issue(new Identity(role, job.getMetadata().getUid())).secretText());
    }
    return secret.build();
  }

  /** A variable rather than a volume, which would delay the pod's start by 0.3 s. */
  static EnvVar credential(MpiJob job, Role role) {
    return new EnvVarBuilder()
        .withName(RuntimeEnvironment.CREDENTIAL)
        .withNewValueFrom()
        .withNewSecretKeyRef(key(role), uniqueName(job), null)
        .endValueFrom()
        .build();
  }

  static ObjectMeta metadata(MpiJob job, String name) {
    return new ObjectMetaBuilder()
        .withName(name)
        .withNamespace(job.getMetadata().getNamespace())
        .addToLabels(JobLabels.JOB, job.getMetadata().getName())
        .addNewOwnerReference()
        .withApiVersion(job.getApiVersion())
        .withKind(job.getKind())
        .withName(job.getMetadata().getName())
        .withUid(job.getMetadata().getUid())
        .withController(true)
        .endOwnerReference()
        .build();
  }

  private static String key(Role role) {
    return role.name().toLowerCase(Locale.ROOT);
  }
}
