package dev.anole.operator;

import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.StoreStatus;
import dev.anole.operator.decide.StoreDecision;
import dev.anole.operator.decide.Texts;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.operator.pods.PodFactory;
import dev.anole.operator.pods.StorePod;
import dev.anole.protocol.plan.JobPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pass's work on a job's store: carries a {@link StoreDecision} out. */
final class StoreKeeper {
  private final JobPass.Edges edges;
  private final MpiJob job;
  private final JobPlan plan;
  private final JobMemory memory;
  private final Instant now;

  /**
   * What came of it.
   *
   * @param status for the job's own
   * @param obstacle to a store that the job needs. A permanent one fails the job
   */
  record Result(
      @Nullable StoreStatus status, Optional<Obstacle> obstacle, Optional<Duration> lookAgain) {}

  StoreKeeper(JobPass.Edges edges, MpiJob job, JobPlan plan, JobMemory memory, Instant now) {
    this.edges = edges;
    this.job = job;
    this.plan = plan;
    this.memory = memory;
    this.now = now;
  }

  Result run(MpiJobStatus status) {
    if (!plan.workflow().needsStore()) {
      return new Result(null, Optional.empty(), Optional.empty());
    }
    JobPods pods = edges.caches().pods(job);
    StoreDecision decision =
        StoreDecision.of(
            job,
            plan.workflow(),
            status,
            pods,
            edges.caches().mountFailures(job),
            memory.storeCrashes(pods.store()),
            now);
    edges.cluster().remove(decision.removals());
    if (decision.crashed()) {
      memory.storeCrashed(pods.store().orElseThrow());
    }
    Result result =
        decision
            .start()
            .map(purpose -> start(purpose, status))
            .orElse(new Result(status.store(), decision.obstacle(), decision.lookAgain()));
    boolean queued = status.phase() == JobPhase.QUEUED;
    if (queued || status.ended() || status.phase() == JobPhase.SUSPENDED) {
      boolean settled =
          decision.start().isPresent()
              || pods.store().flatMap(ObservedPod::runningSince).isPresent();
      return new Result(
          withProblem(result, settled), result.obstacle().filter(_ -> queued), result.lookAgain());
    }
    // A lost store stops no job whose ranks have started.
    boolean mayFail = status.history().attempt() == 0;
    return new Result(
        withProblem(new Result(result.status(), Optional.empty(), Optional.empty()), true),
        result.obstacle().map(any -> mayFail ? any : any.passing()),
        result.lookAgain());
  }

  /** A problem outlasts its pod, so that whoever asked can read it. */
  private static @Nullable StoreStatus withProblem(Result result, boolean settled) {
    StoreStatus store = result.status();
    if (store == null || (result.obstacle().isEmpty() && !settled)) {
      return store;
    }
    return new StoreStatus(
        store.claimName(),
        store.folder(),
        store.opened(),
        result.obstacle().map(Obstacle::message).map(Texts::message).orElse(null));
  }

  private Result start(StorePod.Purpose purpose, MpiJobStatus status) {
    StoreStatus store = status.store();
    Optional<JobMemory.Refusal> earlier =
        memory.storeRefusal.filter(old -> now.isBefore(old.retryAt()));
    if (earlier.isPresent()) {
      return refused(store, earlier.get());
    }
    if (store == null && plan.workflow().needsLastingStore()) {
      Optional<Obstacle> noClaim = createClaim();
      if (noClaim.isPresent()) {
        return refused(null, noClaim.get());
      }
      store = StorePod.place(job);
    }
    Optional<Obstacle> refusal = createPod(purpose, status);
    if (purpose == StorePod.Purpose.SHOW && store != null) {
      // One try for each request: whoever asked reads the problem, and may ask again.
      String request = StoreDecision.request(job, plan.workflow(), status).orElseThrow();
      return new Result(
          new StoreStatus(store.claimName(), store.folder(), request, null),
          refusal,
          Optional.empty());
    }
    if (refusal.isPresent()) {
      return refused(store, refusal.get());
    }
    memory.storeRefusal = Optional.empty();
    return new Result(store, Optional.empty(), Optional.empty());
  }

  private Optional<Obstacle> createClaim() {
    if (StorePod.usersClaim(job).isPresent()) {
      return Optional.empty();
    }
    return edges
        .survey()
        .storage()
        .flatMap(storage -> storage.problem(job.getSpec().store()))
        .map(problem -> new Obstacle(true, "NoStorage", problem))
        .or(() -> edges.cluster().createClaim(job));
  }

  private Optional<Obstacle> createPod(StorePod.Purpose purpose, MpiJobStatus status) {
    PodFactory factory = new PodFactory(edges.installation(), job, plan, status.runtimeImage());
    PodMaker maker = new PodMaker(edges.cluster(), job, memory);
    Optional<Obstacle> unprepared =
        purpose == StorePod.Purpose.TAKE_PART
            ? maker.prepare()
            // The template may have changed since the job was last admitted.
            : edges.admission().wrongAccount(job).map(why -> new Obstacle(true, "NotAllowed", why));
    return unprepared.or(() -> maker.create(rules -> StorePod.of(factory, purpose, rules)));
  }

  private Result refused(@Nullable StoreStatus store, Obstacle obstacle) {
    JobMemory.Refusal refusal = JobMemory.Refusal.after(memory.storeRefusal, obstacle, now);
    memory.storeRefusal = Optional.of(refusal);
    return refused(store, refusal);
  }

  private Result refused(@Nullable StoreStatus store, JobMemory.Refusal refusal) {
    return new Result(
        store,
        Optional.of(refusal.obstacle()),
        Optional.of(Duration.between(now, refusal.retryAt())));
  }
}
