package dev.anole.operator;

import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.operator.decide.Removals;
import dev.anole.operator.pods.JobObjects;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.NetworkPolicies;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.operator.pods.StoreDefaults;
import dev.anole.operator.pods.StorePod;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRangeItem;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The requests that the operator makes for a job and what it owns. Each may be repeated. */
@Singleton
class Cluster {
  private final KubernetesClient client;
  private final AuthorityStore authority;
  private final NetworkPolicies policies;
  private final StoreDefaults storeDefaults;

  Cluster(
      KubernetesClient client,
      AuthorityStore authority,
      NetworkPolicies policies,
      StoreDefaults storeDefaults) {
    this.storeDefaults = storeDefaults;
    this.policies = policies;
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

  /** What a job's pods need before they start. Empty if all of it exists now. */
  Optional<Obstacle> createPrerequisites(MpiJob job) {
    return create("the job's Secret", JobObjects.secret(job, authority.get()))
        .or(
            () ->
                policies.forJob(job).flatMap(policy -> create("the job's NetworkPolicy", policy)));
  }

  /** Empty if the job has its own claim now. */
  Optional<Obstacle> createClaim(MpiJob job) {
    return create("the claim for the job's store", StorePod.claim(job, storeDefaults))
        .map(
            any ->
                any.permanent()
                    ? new Obstacle(true, "NoStorage", any.message())
                    : new Obstacle(
                        false,
                        any.reason(),
                        any.message()
                            + "; a job that has ended keeps its claim until it is deleted"));
  }

  /** What the namespace's LimitRanges demand of pods and containers. */
  List<LimitRangeItem> limitRanges(MpiJob job) {
    return client
        .limitRanges()
        .inNamespace(job.getMetadata().getNamespace())
        .list()
        .getItems()
        .stream()
        .flatMap(range -> range.getSpec().getLimits().stream())
        .filter(item -> List.of("Container", "Pod").contains(item.getType()))
        .toList();
  }

  /** Spares a later job of the same name. */
  void deleteJob(MpiJob job) {
    ObjectMeta metadata = job.getMetadata();
    // The client's own delete knows no precondition on the UID.
    unlessGone(
        () ->
            client.raw(
                "/apis/%s/namespaces/%s/%s/%s"
                    .formatted(
                        job.getApiVersion(),
                        metadata.getNamespace(),
                        job.getPlural(),
                        metadata.getName()),
                "DELETE",
                new DeleteOptionsBuilder()
                    .withPropagationPolicy("Background")
                    .withNewPreconditions(null, metadata.getUid())
                    .build()));
  }

  void deleteSecret(MpiJob job) {
    client
        .secrets()
        .inNamespace(job.getMetadata().getNamespace())
        .withName(JobObjects.uniqueName(job))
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

  void remove(Removals removals) {
    Batch batch = new Batch();
    remove(removals, batch);
    batch.finish();
  }

  void remove(Removals removals, Batch batch) {
    removals
        .lost()
        .forEach(pod -> batch.start(() -> client.resource(pod.pod()).withGracePeriod(0).delete()));
    removals.released().forEach(pod -> batch.start(() -> client.resource(pod.pod()).delete()));
    removals.stopped().forEach(pod -> batch.start(() -> stop(pod)));
  }

  void setRole(ObservedPod pod, String role) {
    patch(pod, Map.of("metadata", Map.of("labels", Map.of(JobLabels.ROLE, role))));
  }

  /** Ends its containers, but keeps the pod and its logs. */
  private void stop(ObservedPod pod) {
    patch(pod, Map.of("spec", Map.of("activeDeadlineSeconds", ObservedPod.STOPPING_DEADLINE)));
  }

  private Optional<Obstacle> create(String subject, HasMetadata object) {
    try {
      client.resource(object).create();
      return Optional.empty();
    } catch (KubernetesClientException e) {
      return alreadyExists(e) ? Optional.empty() : Optional.of(obstacle(subject, e));
    }
  }

  private void patch(ObservedPod pod, Map<String, ?> change) {
    String json = client.getKubernetesSerialization().asJson(change);
    unlessGone(() -> client.resource(pod.pod()).patch(PatchContext.of(PatchType.JSON_MERGE), json));
  }

  private static void unlessGone(Runnable request) {
    try {
      request.run();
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
