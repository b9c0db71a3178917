package dev.anole.operator;

import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.operator.pods.JobObjects;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.link.Authority;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.Optional;

/** The requests that the operator makes for a job's pods and Secret. Each may be repeated. */
@Singleton
class Cluster {
  private final KubernetesClient client;
  private final Authority authority;

  Cluster(KubernetesClient client, Authority authority) {
    this.client = client;
    this.authority = authority;
  }

  /** Asks the API server rather than the cache. */
  JobPods listPods(MpiJob job) {
    return new JobPods(
        job,
        client
            .pods()
            .inNamespace(job.getMetadata().getNamespace())
            .withLabel(JobLabels.JOB, job.getMetadata().getName())
            .list()
            .getItems());
  }

  /** Empty if the Secret exists now. */
  Optional<Obstacle> createSecret(MpiJob job) {
    try {
      client.resource(JobObjects.secret(job, authority)).create();
      return Optional.empty();
    } catch (KubernetesClientException e) {
      return alreadyExists(e) ? Optional.empty() : Optional.of(obstacle("the job's Secret", e));
    }
  }

  void deleteSecret(MpiJob job) {
    client
        .secrets()
        .inNamespace(job.getMetadata().getNamespace())
        .withName(JobObjects.secretName(job))
        .delete();
  }

  /** Empty if the job has this pod now. */
  Optional<Obstacle> createPod(MpiJob job, Pod pod) {
    String name = pod.getMetadata().getName();
    try {
      client.resource(pod).create();
      return Optional.empty();
    } catch (KubernetesClientException e) {
      if (!alreadyExists(e)) {
        return Optional.of(obstacle("pod " + name, e));
      }
    }
    Pod existing = client.resource(pod).get();
    return existing != null && existing.hasOwnerReferenceFor(job)
        ? Optional.empty()
        : Optional.of(Obstacle.nameInUse(name));
  }

  void delete(ObservedPod pod) {
    client.resource(pod.pod()).delete();
  }

  /** A graceful deletion would wait for the pod's node, which may be gone. */
  void deleteAtOnce(ObservedPod pod) {
    client.resource(pod.pod()).withGracePeriod(0).delete();
  }

  void setRole(ObservedPod pod, String role) {
    patch(pod, Map.of("metadata", Map.of("labels", Map.of(JobLabels.ROLE, role))));
  }

  /** Ends its containers, but keeps the pod and its logs. */
  void stop(ObservedPod pod) {
    patch(pod, Map.of("spec", Map.of("activeDeadlineSeconds", ObservedPod.STOPPING_DEADLINE)));
  }

  private void patch(ObservedPod pod, Map<String, ?> change) {
    try {
      client
          .resource(pod.pod())
          .patch(
              PatchContext.of(PatchType.JSON_MERGE),
              client.getKubernetesSerialization().asJson(change));
    } catch (KubernetesClientException e) {
      if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
        throw e;
      }
    }
  }

  /** A race for a quota is a conflict too, so the code does not tell. */
  private static boolean alreadyExists(KubernetesClientException e) {
    return e.getStatus() != null && "AlreadyExists".equals(e.getStatus().getReason());
  }

  private static Obstacle obstacle(String subject, KubernetesClientException e) {
    String explanation = e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage();
    return Obstacle.toCreating(subject, e.getCode(), String.valueOf(explanation));
  }
}
