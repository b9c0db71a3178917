package dev.anole.operator;

import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.operator.decide.Dependencies;
import dev.anole.operator.pods.JobPods;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.api.config.informer.FieldSelectorBuilder;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.controller.ControllerEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The informers: jobs, their pods, and the kubelets' complaints about volumes. */
@Singleton
@SuppressWarnings("NullAway.Init") // The SDK calls watch() before it starts anything.
final class Caches {
  /** A list in pages is current, whereas a whole one may come from an API server that lags. */
  static final long PAGE = 500;

  private static final String BY_UID = "uid";
  private static final String BY_DEPENDENCY = "after";
  private static final String BY_JOB = "job";

  private ControllerEventSource<MpiJob> jobs;
  private InformerEventSource<Pod, MpiJob> pods;
  private InformerEventSource<Event, MpiJob> mountFailures;

  /** The watcher sees each state of each pod, the last included, before the pass that it causes. */
  List<EventSource<?, MpiJob>> watch(EventSourceContext<MpiJob> context, Consumer<Pod> podWatcher) {
    jobs = (ControllerEventSource<MpiJob>) context.getPrimaryCache();
    jobs.addIndexer(BY_UID, job -> List.of(job.getMetadata().getUid()));

    jobs.addIndexer(
        BY_DEPENDENCY,
        job -> Dependencies.awaitedBy(job).stream().map(name -> key(besides(job, name))).toList());
    // By label rather than owner, so that a job also hears when its predecessor's pods are gone.
    pods =
        new InformerEventSource<>(
            InformerEventSourceConfiguration.from(Pod.class, MpiJob.class)
                .withLabelSelector(JobLabels.JOB)
                .withNamespacesInheritedFromController()
                .withInformerListLimit(PAGE)
                .withSecondaryToPrimaryMapper(
                    pod -> {
                      podWatcher.accept(pod);
                      return Set.of(jobOf(pod));
                    })
                .withPrimaryToSecondaryMapper(
                    job -> Set.of()) // Turns off the SDK's own, later index.
                .build(),
            context);
    pods.addIndexer(BY_JOB, pod -> List.of(key(jobOf(pod))));

    // A pod's status does not say that a ConfigMap or Secret for a volume is missing.
    mountFailures =
        new InformerEventSource<>(
            InformerEventSourceConfiguration.from(Event.class, MpiJob.class)
                .withFieldSelector(
                    new FieldSelectorBuilder().withField("reason", "FailedMount").build())
                .withNamespacesInheritedFromController()
                .withSecondaryToPrimaryMapper(this::jobOf)
                .withPrimaryToSecondaryMapper(job -> Set.of())
                .build(),
            context);
    mountFailures.addIndexer(
        BY_UID, event -> Stream.ofNullable(event.getInvolvedObject().getUid()).toList());
    return List.of(pods, mountFailures);
  }

  /**
   * Lists everything afresh. A watch may be waiting to reconnect, or be dead without knowing it.
   */
  void refresh() {
    Batch batch = new Batch();
    for (EventSource<?, MpiJob> source : List.of(jobs, pods, mountFailures)) {
      batch.start(
          () -> {
            source.stop();
            source.start();
          });
    }
    batch.finish();
  }

  /** Includes the operator's own latest write, even if the watch has not delivered it yet. */
  Optional<MpiJob> job(String uid) {
    return jobs.byIndex(BY_UID, uid).stream()
        .findFirst()
        .flatMap(job -> jobs.get(ResourceID.fromResource(job)))
        .filter(job -> job.getMetadata().getUid().equals(uid));
  }

  /** The job of this name in the other's namespace. */
  Optional<MpiJob> jobBesides(MpiJob other, String name) {
    return jobs.get(besides(other, name)).filter(job -> !job.isMarkedForDeletion());
  }

  /** The jobs that have yet to learn how this one ends. The index may lag, and name too many. */
  List<ResourceID> waitingFor(MpiJob job) {
    return jobs.byIndex(BY_DEPENDENCY, key(ResourceID.fromResource(job))).stream()
        .flatMap(waiter -> jobBesides(job, waiter.getMetadata().getName()).stream())
        .filter(waiter -> Dependencies.awaitedBy(waiter).contains(job.getMetadata().getName()))
        .map(ResourceID::fromResource)
        .toList();
  }

  static ResourceID besides(MpiJob other, String name) {
    return new ResourceID(name, other.getMetadata().getNamespace());
  }

  Stream<MpiJob> jobs() {
    return jobs != null && jobs.isRunning() ? jobs.list() : Stream.empty();
  }

  /** Makes a write, and remembers its result for {@link #job}. */
  void update(MpiJob job, UnaryOperator<MpiJob> write) {
    jobs.eventFilteringUpdateAndCacheResource(job, write);
  }

  JobPods pods(MpiJob job) {
    return new JobPods(job, labelledPods(job));
  }

  /** By pod name. */
  Map<String, String> mountFailures(MpiJob job) {
    Map<String, String> failures = new HashMap<>();
    for (Pod pod : labelledPods(job)) {
      mountFailures.byIndex(BY_UID, pod.getMetadata().getUid()).stream()
          .flatMap(event -> Stream.ofNullable(event.getMessage()))
          .sorted()
          .findFirst()
          .ifPresent(message -> failures.put(pod.getMetadata().getName(), message));
    }
    return failures;
  }

  private List<Pod> labelledPods(MpiJob job) {
    return pods.byIndex(BY_JOB, key(ResourceID.fromResource(job)));
  }

  private Set<ResourceID> jobOf(Event event) {
    ObjectReference about = event.getInvolvedObject();
    if (!pods.isRunning() || about.getName() == null) {
      return Set.of();
    }
    return pods.get(new ResourceID(about.getName(), event.getMetadata().getNamespace()))
        .map(pod -> Set.of(jobOf(pod)))
        .orElse(Set.of());
  }

  private static ResourceID jobOf(Pod pod) {
    return new ResourceID(
        pod.getMetadata().getLabels().getOrDefault(JobLabels.JOB, ""),
        pod.getMetadata().getNamespace());
  }

  private static String key(ResourceID job) {
    return job.getNamespace().orElse("") + "/" + job.getName();
  }
}
