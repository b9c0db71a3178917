package dev.anole.client.job;

import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.SiteConfigMap;
import dev.anole.protocol.files.Trouble;
import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Finds and steers the jobs of a namespace. Every failure is a {@link Problem}. */
public record Jobs(Cluster cluster) {
  private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

  /** Within a group, which is created at once, "job-2" comes before "job-10". */
  public static final Comparator<MpiJob> OLDEST_FIRST =
      Comparator.comparing((MpiJob job) -> job.getMetadata().getCreationTimestamp())
          .thenComparingInt(job -> job.getMetadata().getName().length())
          .thenComparing(job -> job.getMetadata().getName());

  /** Oldest first. */
  public List<MpiJob> list() {
    return sorted(cluster.call(api -> of(api).list().getItems()));
  }

  public Optional<MpiJob> find(String name) {
    if (!NAME.matcher(name).matches()) {
      throw Problem.badInput("\"" + name + "\" is not the name of a job");
    }
    return Optional.ofNullable(cluster.call(api -> of(api).withName(name).get()));
  }

  /**
   * The job of that name, or else all the jobs of the group of that name. Empty if there is
   * neither.
   */
  public List<MpiJob> findJobOrGroup(String name) {
    return find(name).map(List::of).orElseGet(() -> group(name));
  }

  /** The jobs that have this as their group's name. */
  public List<MpiJob> group(String name) {
    return sorted(cluster.call(api -> of(api).withLabel(JobLabels.GROUP, name).list().getItems()));
  }

  public List<MpiJob> jobOrGroup(String name) {
    List<MpiJob> found = findJobOrGroup(name);
    if (found.isEmpty()) {
      throw new Problem(
          Problem.Kind.NO_SUCH_JOB,
          "there is no job " + name + " in the namespace " + cluster.namespace());
    }
    return found;
  }

  public MpiJob get(String name) {
    List<MpiJob> found = jobOrGroup(name);
    if (found.size() > 1) {
      throw Problem.badInput(
          name
              + " is a group of "
              + found.size()
              + " jobs; name one, such as "
              + found.getFirst().getMetadata().getName());
    }
    return found.getFirst();
  }

  /** The same job as it is now, and never a later one of its name. */
  public MpiJob refresh(MpiJob job) {
    String name = job.getMetadata().getName();
    return again(job)
        .orElseThrow(
            () -> new Problem(Problem.Kind.NO_SUCH_JOB, "the job " + name + " has been deleted"));
  }

  private Optional<MpiJob> again(MpiJob job) {
    return find(job.getMetadata().getName())
        .filter(now -> now.getMetadata().getUid().equals(job.getMetadata().getUid()));
  }

  /** What the operator has published, or the chart's defaults if it cannot be read. */
  public Site site() {
    return publishedSite().orElse(Site.DEFAULT);
  }

  public Optional<Site> publishedSite() {
    return cluster.call(
        api -> {
          try {
            return SiteConfigMap.read(api, cluster.namespace());
          } catch (IOException e) {
            throw Problem.failed(Trouble.describe(e));
          }
        });
  }

  public List<Pod> pods(MpiJob job) {
    return cluster
        .call(
            api ->
                api.pods().withLabel(JobLabels.JOB, job.getMetadata().getName()).list().getItems())
        .stream()
        .filter(pod -> pod.hasOwnerReferenceFor(job))
        .toList();
  }

  public Optional<Pod> pod(MpiJob job, String name) {
    return Optional.ofNullable(cluster.call(api -> api.pods().withName(name).get()))
        .filter(pod -> pod.hasOwnerReferenceFor(job));
  }

  /** Ends it as failed, and keeps its log and output. */
  public void cancel(MpiJob job) {
    patch(job, Map.of(), Map.of("cancel", true));
  }

  /** Returns false, and does nothing, if the job has ended or is gone. */
  public boolean cancelIfGoing(MpiJob job) {
    Optional<MpiJob> going = again(job).filter(now -> !new JobState(now).hasEnded());
    going.ifPresent(this::cancel);
    return going.isPresent();
  }

  /** Steers a job that was chosen a while ago, and may have been deleted since. */
  public void unlessGone(MpiJob job, BiConsumer<Jobs, MpiJob> change) {
    again(job).ifPresent(now -> change.accept(this, now));
  }

  public void suspend(MpiJob job) {
    patch(job, Map.of(), Map.of("suspend", true));
  }

  public void resume(MpiJob job) {
    patch(job, Map.of(), Map.of("suspend", false));
  }

  /** Its pods go with it, and its store unless that is the user's own claim. */
  public void delete(MpiJob job) {
    String uri =
        "/apis/%s/namespaces/%s/%s/%s"
            .formatted(
                job.getApiVersion(),
                cluster.namespace(),
                job.getPlural(),
                job.getMetadata().getName());
    // Fabric8's own delete has no way to spare a later job of the same name.
    DeleteOptions options =
        new DeleteOptionsBuilder()
            .withPropagationPolicy("Background")
            .withNewPreconditions(null, job.getMetadata().getUid())
            .build();
    try {
      cluster.call(api -> api.raw(uri, "DELETE", options));
    } catch (Problem e) {
      if (!(e.getCause() instanceof KubernetesClientException refusal
          && (refusal.getCode() == 404 || refusal.getCode() == 409))) {
        throw e;
      }
    }
  }

  public void annotate(MpiJob job, String key, String value) {
    patch(job, Map.of(key, value), Map.of());
  }

  /** The UID makes the server refuse it for a later job of the same name. */
  private void patch(MpiJob job, Map<String, String> annotations, Map<String, Boolean> spec) {
    Map<String, ?> patch =
        Map.of(
            "metadata",
            Map.of("uid", job.getMetadata().getUid(), "annotations", annotations),
            "spec",
            spec);
    cluster.call(
        api ->
            of(api)
                .resource(job)
                .patch(
                    PatchContext.of(PatchType.JSON_MERGE),
                    api.getKubernetesSerialization().asJson(patch)));
  }

  MpiJob create(MpiJob job, boolean dryRun) {
    return cluster.call(api -> of(api).resource(job).dryRun(dryRun).create());
  }

  private static MixedOperation<MpiJob, KubernetesResourceList<MpiJob>, Resource<MpiJob>> of(
      KubernetesClient api) {
    return api.resources(MpiJob.class);
  }

  private static List<MpiJob> sorted(List<MpiJob> jobs) {
    return jobs.stream().sorted(OLDEST_FIRST).toList();
  }
}
