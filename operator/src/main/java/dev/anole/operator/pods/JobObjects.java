package dev.anole.operator.pods;

import dev.anole.crds.JobLabels;
import dev.anole.crds.JobNames;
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
import java.util.List;
import java.util.Locale;

/** The names and metadata of what a job owns, and the Secret with its credentials. */
public final class JobObjects {
  private JobObjects() {}

  public static String launcherName(MpiJob job, int epoch) {
    return JobNames.launcher(job.getMetadata().getName(), epoch);
  }

  /**
   * Also that of its NetworkPolicy. The operator may read neither, but with the UID in the name,
   * one that exists is this job's.
   */
  public static String secretName(MpiJob job) {
    return job.getMetadata().getName() + "-" + job.getMetadata().getUid();
  }

  public static Secret secret(MpiJob job, Authority authority) {
    SecretBuilder secret =
        new SecretBuilder().withMetadata(metadata(job, secretName(job))).withImmutable(true);
    for (Role role : List.of(Role.COORDINATOR, Role.WORKER)) {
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
        .withNewSecretKeyRef(key(role), secretName(job), null)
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
