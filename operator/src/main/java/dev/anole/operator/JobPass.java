package dev.anole.operator;

import dev.anole.crds.JobPhase;
import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.decide.Admission;
import dev.anole.operator.decide.Decision;
import dev.anole.operator.decide.Decisions;
import dev.anole.operator.decide.Dependencies;
import dev.anole.operator.decide.KeptOutput;
import dev.anole.operator.decide.Observation;
import dev.anole.operator.decide.Remains;
import dev.anole.operator.decide.Removals;
import dev.anole.operator.decide.Reports;
import dev.anole.operator.decide.Statuses;
import dev.anole.operator.decide.Stop;
import dev.anole.operator.pods.Installation;
import dev.anole.operator.pods.JobObjects;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.Obstacle;
import dev.anole.operator.pods.PodFactory;
import dev.anole.operator.site.Survey;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.ToManager.Notice;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One pass over one job: observes, has {@link Decisions} decide, and carries the decision out. */
final class JobPass {
  private static final Optional<Duration> AT_ONCE = Optional.of(Duration.ZERO);

  /** What every pass works with. */
  @Singleton
  record Edges(
      Installation installation,
      Admission admission,
      Caches caches,
      Desk desk,
      Cluster cluster,
      StatusStore store,
      Survey survey,
      Events events) {}

  private final Edges edges;
  private final Desk desk;
  private final Cluster cluster;
  private final MpiJob job;
  private final JobMemory memory;
  private final Instant now = Instant.now();
  private final Statuses statuses;

  JobPass(Edges edges, MpiJob job) {
    this.edges = edges;
    this.job = job;
    desk = edges.desk();
    cluster = edges.cluster();
    memory = desk.memory(job);
    statuses = new Statuses(job, edges.installation().runtimeImage(), now);
  }

  /** Returns when to look at the job again, if no event will say so. */
  Optional<Duration> run() {
    if (job.getStatus() != null && job.getStatus().ended()) {
      desk.forget(job);
      desk.wakeDependants(job);
      return earliest(tendWhatIsKept(job.getStatus()), clearAway(job.getStatus(), false));
    }
    JobPlan plan;
    try {
      plan = JobPlans.of(job);
    } catch (IllegalArgumentException e) {
      return refuse(Decisions.failure("InvalidSpec", String.valueOf(e.getMessage())));
    }
    Optional<Outcome> refusal = edges.admission().refusal(job, plan);
    if (refusal.isPresent()) {
      return refuse(refusal.get());
    }
    MpiJobStatus status = statuses.current(plan);
    Optional<Report> report;
    try {
      report = memory.report(status.epoch()).map(raw -> Reports.check(raw, plan, status.ledger()));
    } catch (IllegalArgumentException e) {
      return refuse(Decisions.failure("InvalidReport", String.valueOf(e.getMessage())));
    }
    Observation seen = observe(plan, status, report, edges.caches().pods(job));
    Optional<Decision> held =
        new Dependencies(seen, name -> edges.caches().jobBesides(job, name)).next();
    if (held.isEmpty() && new Decisions(seen).missesAPod()) {
      seen = observe(plan, status, report, cluster.listPods(job));
    }
    return desk.goesBy(job, memory)
        ? act(seen, held.orElseGet(new Decisions(seen)::next))
        : Optional.empty();
  }

  private Observation observe(
      JobPlan plan, MpiJobStatus status, Optional<Report> report, JobPods pods) {
    return new Observation(
        job,
        plan,
        status,
        report,
        pods,
        edges.caches().mountFailures(job),
        desk.coordinator(job, status.epoch()),
        memory.recollection(),
        now);
  }

  private Optional<Duration> act(Observation seen, Decision decision) {
    return switch (decision) {
      case Decision.Await(Duration atMost) -> Optional.of(atMost);
      case Decision.Provision provision -> provision(seen, provision);
      case Decision.End(MpiJobStatus status, boolean reported) -> {
        turn(seen, decision, status, reported);
        yield afterEnd(status);
      }
      case Decision.Suspend(MpiJobStatus status, boolean reported) -> {
        turn(seen, decision, status, reported);
        record("suspended/" + status.epoch(), false, "Suspended", status.message());
        yield AT_ONCE;
      }
      case Decision.Rest rest -> rest(seen, rest);
      case Decision.Resume(MpiJobStatus status) -> {
        turn(seen, decision, status, false);
        memory.beginEpoch();
        if (seen.status().phase() == JobPhase.SUSPENDED) {
          record(
              "resumed/" + status.epoch(), false, "Resumed", "starting a launcher and new workers");
        } else {
          recordAcceptance();
        }
        yield AT_ONCE;
      }
      case Decision.ReplaceLauncher(MpiJobStatus status, String cause) -> {
        // The epoch is stored before its pod exists, so two launchers never share one.
        turn(seen, decision, status, false);
        memory.beginEpoch();
        record("launcher/" + seen.status().epoch(), true, "LauncherLost", cause);
        yield AT_ONCE;
      }
    };
  }

  private Optional<Duration> rest(Observation seen, Decision.Rest decision) {
    MpiJobStatus status = decision.status();
    StoreKeeper.Result store = keepStore(seen.plan(), status);
    if (store.obstacle().filter(Obstacle::permanent).isPresent()) {
      return refuse(Decisions.failure(store.obstacle().get()));
    }
    MpiJobStatus explained =
        store.obstacle().map(any -> statuses.queued(status, any)).orElse(status);
    commit(seen, explained.withStore(store.status()));
    if (status.phase() == JobPhase.QUEUED && seen.status().phase() != JobPhase.QUEUED) {
      record("queued", false, "Queued", status.message());
    }
    cluster.remove(decision.removals());
    return earliest(store.lookAgain(), decision.lookAgain());
  }

  private Optional<Duration> provision(Observation seen, Decision.Provision decision) {
    memory.learn(known -> known.after(decision, now));
    decision.news().forEach(message -> tell(seen, message));
    // First, so that workers cannot take the quota without which none of them would start.
    StoreKeeper.Result store = keepStore(seen.plan(), seen.status());
    if (store.obstacle().filter(Obstacle::permanent).isPresent() && decision.stop().isEmpty()) {
      return stopFor(store.obstacle().get());
    }
    PodFactory factory =
        new PodFactory(edges.installation(), job, seen.plan(), seen.status().runtimeImage());
    PodCreation creation = new PodCreation(cluster, factory, memory, seen, decision);
    creation.run();
    Optional<Obstacle> obstacle = creation.obstacle().or(store::obstacle).or(decision::obstacle);
    if (creation.obstacle().filter(Obstacle::permanent).isPresent() && decision.stop().isEmpty()) {
      return stopFor(creation.obstacle().get());
    }
    commit(
        seen,
        statuses.running(seen.ledger(), creation.remaining(), obstacle).withStore(store.status()));
    if (job.getStatus() == null) {
      recordAcceptance();
    }
    obstacle.ifPresent(this::explainWait);

    // The coordinator waits for none of this, so it comes after the commit.
    Batch batch = new Batch();
    cluster.remove(decision.removals(), batch);
    for (Grant grant : decision.promoted()) {
      batch.start(() -> cluster.setRole(seen.podOf(grant).orElseThrow(), PodFactory.role(grant)));
    }
    batch.finish();
    return earliest(creation.lookAgain(), earliest(store.lookAgain(), decision.lookAgain()));
  }

  private Optional<Duration> stopFor(Obstacle obstacle) {
    memory.learn(known -> known.stopping(Stop.failing(Decisions.failure(obstacle), now)));
    return AT_ONCE;
  }

  private StoreKeeper.Result keepStore(JobPlan plan, MpiJobStatus status) {
    return new StoreKeeper(edges, job, plan, memory, now).run(status);
  }

  /** Looks after the store of a job that has ended. */
  private Optional<Duration> tendWhatIsKept(MpiJobStatus status) {
    JobPlan plan;
    try {
      plan = JobPlans.of(job);
    } catch (IllegalArgumentException invalid) {
      return Optional.empty(); // The job has failed for it.
    }
    StoreKeeper.Result store = keepStore(plan, status);
    store(KeptOutput.noted(job, status.withStore(store.status()), now));
    return store.lookAgain();
  }

  private static Optional<Duration> earliest(Optional<Duration> one, Optional<Duration> other) {
    return Stream.concat(one.stream(), other.stream()).min(Comparator.naturalOrder());
  }

  private void recordAcceptance() {
    record("accepted", false, "Accepted", "starting the launcher and the workers");
  }

  private void explainWait(Obstacle obstacle) {
    if (obstacle.message().contains(JobObjects.uniqueName(job))) {
      memory.prerequisitesExist =
          cluster.createPrerequisites(job).isEmpty(); // Someone has deleted it.
    }
    if (!statuses.waitsFor(obstacle.reason()) && memory.notices.take(now)) {
      record(
          "wait/" + job.getMetadata().getResourceVersion(),
          true,
          obstacle.reason(),
          obstacle.message());
    }
  }

  /** Stores a status that ends the coordinator's work, with its consent or without. */
  private void turn(Observation seen, Decision decision, MpiJobStatus status, boolean reported) {
    if (reported) {
      commit(seen, status);
    } else {
      store(status);
      desk.dismissCoordinator(job);
      recordNotices(seen);
    }
    memory.learn(known -> known.after(decision, now));
  }

  /** Fails a job that is not fit to be observed. */
  private Optional<Duration> refuse(Outcome outcome) {
    MpiJobStatus status = statuses.ended(outcome);
    try {
      store(status);
    } catch (KubernetesClientException e) {
      // The API server may refuse any write to a job that breaks its schema. The Event must do.
      if (e.getCode() != Obstacle.UNPROCESSABLE || job.decodingProblem().isEmpty()) {
        throw e;
      }
    }
    desk.dismissCoordinator(job);
    return afterEnd(status);
  }

  private Optional<Duration> afterEnd(MpiJobStatus status) {
    Outcome outcome = status.ledger().outcome().orElseThrow();
    record("end", !outcome.succeeded(), outcome.reason(), outcome.message());
    clearAway(status, true);
    // The next pass sees the status as stored. One that could not be stored must not cause a loop.
    return job.decodingProblem().isEmpty() ? AT_ONCE : Optional.empty();
  }

  /** The Secret goes first, so pods that remain after a restart show that it may remain too. */
  private Optional<Duration> clearAway(MpiJobStatus status, boolean justEnded) {
    Remains remains = Remains.of(job, status, edges.caches().pods(job), now);
    Removals removals = remains.removals();
    if (justEnded || !removals.released().isEmpty() || !removals.lost().isEmpty()) {
      cluster.deleteSecret(job);
    }
    cluster.remove(removals);
    if (remains.expired() && edges.caches().waitingFor(job).isEmpty()) {
      cluster.deleteJob(job);
    }
    return remains.lookAgain();
  }

  /** The SDK hides the operator's own writes from it, so other jobs are told here. */
  private void store(MpiJobStatus status) {
    edges.store().store(job, status);
    desk.wakeDependencies(job, status.queue() == null ? List.of() : status.queue().waitingFor());
  }

  private void commit(Observation seen, MpiJobStatus status) {
    store(status);
    seen.report().ifPresent(report -> tell(seen, new FromManager.Committed(report.sequence())));
    recordNotices(seen);
  }

  /** An unchanged status is not written, so nothing but this stops a deposed leader's commit. */
  private void tell(Observation seen, FromManager message) {
    if (desk.goesBy(job, memory)) {
      desk.tell(job, seen.status().epoch(), message);
    }
  }

  private void recordNotices(Observation seen) {
    for (Notice notice :
        seen.report().stream().flatMap(report -> report.notices().stream()).toList()) {
      if (notice.id() > memory.lastNotice) {
        memory.lastNotice = notice.id();
        if (memory.notices.take(now)) {
          record(
              "notice/" + seen.status().epoch() + "/" + notice.id(),
              notice.warning(),
              notice.reason(),
              notice.message());
        }
      }
    }
  }

  private void record(String key, boolean warning, String reason, String message) {
    edges.events().record(job, key, warning, reason, message);
  }
}
