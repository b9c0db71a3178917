package dev.anole.operator;

import dev.anole.crds.JobPhase;
import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.decide.Assignments;
import dev.anole.operator.decide.Dependencies;
import dev.anole.operator.decide.Statuses;
import dev.anole.operator.pods.Installation;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.JobPlan;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The operator's side of the {@link FrontDesk}: answers from the caches, and starts passes. */
@Singleton
final class Desk implements FrontDesk.Jobs {
  private final Caches caches;
  private final Installation installation;
  private final Triggers triggers = new Triggers();
  private final Map<String, JobMemory> memories = new ConcurrentHashMap<>();
  private volatile @Nullable FrontDesk frontDesk;
  private volatile BooleanSupplier inCharge = () -> false;

  Desk(Caches caches, Installation installation) {
    this.caches = caches;
    this.installation = installation;
  }

  /**
   * Only once the caches are current: a coordinator that is told its job is unknown stops for good.
   *
   * @param inCharge whether this process is still certain to be the leader
   */
  void open(Authority authority, BooleanSupplier inCharge) throws IOException {
    memories.clear();
    this.inCharge = inCharge;
    frontDesk =
        new FrontDesk(
            authority.issue(Identity.MANAGER),
            new InetSocketAddress(installation.frontDesk().port()),
            this);
    caches.jobs().map(ResourceID::fromResource).forEach(triggers::propagateEvent);
  }

  void close() {
    inCharge = () -> false;
    frontDesk().ifPresent(FrontDesk::close);
    frontDesk = null;
  }

  @Override
  public boolean isInCharge() {
    return inCharge.getAsBoolean();
  }

  EventSource<?, MpiJob> triggers() {
    return triggers;
  }

  JobMemory memory(MpiJob job) {
    JobMemory memory = memories.computeIfAbsent(uid(job), _ -> new JobMemory());
    if (caches.job(uid(job)).isEmpty()) {
      forget(job); // Its deletion has been handled already.
    }
    return memory;
  }

  void forget(MpiJob job) {
    memories.remove(uid(job));
  }

  /** Whether this memory is still the job's. That of an earlier term as leader is not. */
  boolean goesBy(MpiJob job, JobMemory memory) {
    return isInCharge() && memory.equals(memories.get(uid(job)));
  }

  /** Takes note of a pod that may be gone before the next pass. */
  void saw(Pod pod) {
    for (OwnerReference owner : pod.getMetadata().getOwnerReferences()) {
      JobMemory memory = memories.get(owner.getUid());
      if (memory != null) {
        memory.learn(known -> known.saw(new ObservedPod(pod), Instant.now()));
      }
    }
  }

  void tell(MpiJob job, int epoch, FromManager message) {
    frontDesk().ifPresent(desk -> desk.tell(uid(job), epoch, message));
  }

  /** Empty unless the coordinator of this epoch is connected. */
  Optional<Endpoint> coordinator(MpiJob job, int epoch) {
    return frontDesk().flatMap(desk -> desk.endpoint(uid(job), epoch));
  }

  void dismissCoordinator(MpiJob job) {
    frontDesk().ifPresent(desk -> desk.dismissCoordinator(uid(job)));
  }

  @Override
  public OptionalInt mostWorkers(String uid) {
    return live(uid)
        .map(live -> OptionalInt.of(live.plan().mostWorkers()))
        .orElse(OptionalInt.empty());
  }

  @Override
  public Optional<FromManager.Assignment> assign(String uid, int epoch) {
    return live(uid)
        .filter(
            live -> live.status().epoch() == epoch && live.status().phase() != JobPhase.SUSPENDED)
        .map(live -> Assignments.of(live.plan(), live.status(), caches.pods(live.job())));
  }

  @Override
  public void reported(String uid, int epoch, ToManager.Report report) {
    caches
        .job(uid)
        .ifPresent(
            job -> {
              memory(job).remember(epoch, report);
              startPass(job);
            });
  }

  @Override
  public void heard(String uid, int epoch) {
    caches
        .job(uid)
        .ifPresent(
            job -> {
              MpiJobStatus status = job.getStatus();
              if (status == null || status.epoch() == epoch) {
                memory(job).learn(known -> known.heard(Instant.now()));
              } else if (coordinator(job, epoch).isPresent()) {
                dismissCoordinator(job); // It registered just as it was replaced.
              }
            });
  }

  @Override
  public void coordinatorLeft(String uid) {
    caches.job(uid).ifPresent(this::startPass);
  }

  @Override
  public void complained(String uid, int worker, Endpoint unreachable) {
    caches
        .job(uid)
        .filter(
            job -> memory(job).learn(known -> known.complained(worker, unreachable, Instant.now())))
        .ifPresent(this::startPass);
  }

  /** Starts a pass over the jobs that wait for this one. */
  void wakeDependants(MpiJob job) {
    caches.waitingFor(job).forEach(triggers::propagateEvent);
  }

  /** Starts a pass over the jobs that this one has waited for, whose TTL it may have held up. */
  void wakeDependencies(MpiJob job, List<String> stillAwaited) {
    Set<String> released = new HashSet<>(Dependencies.awaitedBy(job));
    stillAwaited.forEach(released::remove);
    released.forEach(name -> triggers.propagateEvent(Caches.besides(job, name)));
  }

  /** At a bounded rate, since the job itself is the cause. */
  private void startPass(MpiJob job) {
    JobMemory memory = memory(job);
    ResourceID id = ResourceID.fromResource(job);
    if (memory.reports.take(Instant.now())) {
      triggers.propagateEvent(id);
    } else if (memory.passIsScheduled.compareAndSet(false, true)) {
      CompletableFuture.delayedExecutor(JobMemory.REPORT_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)
          .execute(
              () -> {
                memory.passIsScheduled.set(false);
                triggers.propagateEvent(id);
              });
    }
  }

  private record LiveJob(MpiJob job, JobPlan plan, MpiJobStatus status) {}

  private Optional<LiveJob> live(String uid) {
    try {
      return caches
          .job(uid)
          .filter(job -> !job.isMarkedForDeletion())
          .map(
              job -> {
                JobPlan plan = JobPlans.of(job);
                return new LiveJob(
                    job,
                    plan,
                    new Statuses(job, installation.runtimeImage(), Instant.now()).current(plan));
              })
          .filter(live -> !live.status().ended());
    } catch (IllegalArgumentException invalid) {
      return Optional.empty(); // Its own pass fails it, and says why.
    }
  }

  private Optional<FrontDesk> frontDesk() {
    return Optional.ofNullable(frontDesk);
  }

  private static String uid(MpiJob job) {
    return job.getMetadata().getUid();
  }

  /** The SDK also tells an event source when a job is deleted, which needs no finalizer. */
  private final class Triggers extends SimpleInboundEventSource<MpiJob>
      implements ResourceEventAware<MpiJob> {
    Triggers() {
      super("reports");
    }

    @Override
    public void onResourceCreated(MpiJob job) {
      wakeDependants(job);
    }

    @Override
    public void onResourceUpdated(MpiJob job, MpiJob before) {
      if (before != null && !uid(before).equals(uid(job))) {
        onResourceDeleted(before);
      } else if (before != null) {
        wakeDependencies(before, Dependencies.awaitedBy(job));
      }
    }

    @Override
    public void onResourceDeleted(MpiJob job) {
      forget(job);
      dismissCoordinator(job);
      wakeDependants(job);
      wakeDependencies(job, List.of());
    }
  }
}
