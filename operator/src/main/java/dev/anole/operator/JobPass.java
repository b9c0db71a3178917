package dev.anole.operator;

import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.decide.Decision;
import dev.anole.operator.decide.Decisions;
import dev.anole.operator.decide.Observation;
import dev.anole.operator.decide.Remains;
import dev.anole.operator.decide.Reports;
import dev.anole.operator.decide.Statuses;
import dev.anole.operator.pods.Installation;
import dev.anole.operator.pods.JobObjects;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.Obstacle;
import dev.anole.operator.pods.PodFactory;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.ToManager.Notice;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.JobPlan;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** One pass over one job: observes, has {@link Decisions} decide, and carries the decision out. */
final class JobPass {
  /** How long a coordinator has to wind up a job that it is told has failed, beyond one lease. */
  private static final Duration TIME_TO_WIND_UP = Duration.ofSeconds(5);

  private static final Optional<Duration> UNTIL_SOMETHING_HAPPENS = Optional.empty();

  /** What every pass works with. */
  @Singleton
  record Edges(
      Installation installation,
      Caches caches,
      Desk desk,
      Cluster cluster,
      StatusStore store,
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
      return clearAway(job.getStatus(), false);
    }
    if (job.getMetadata().getNamespace().equals(edges.installation().namespace())) {
      return failAlone(
          Decisions.failure(
              "NamespaceReserved",
              "jobs cannot run in the operator's namespace, where their pods could read its keys"));
    }
    JobPlan plan;
    try {
      plan = JobPlans.of(job);
    } catch (IllegalArgumentException e) {
      return failAlone(Decisions.failure("InvalidSpec", String.valueOf(e.getMessage())));
    }
    MpiJobStatus status = statuses.current(plan);
    Optional<Report> report;
    try {
      report = memory.report(status.epoch()).map(raw -> Reports.check(raw, plan, status.ledger()));
    } catch (IllegalArgumentException e) {
      return failAlone(Decisions.failure("InvalidReport", String.valueOf(e.getMessage())));
    }
    Observation seen = observe(plan, status, report, edges.caches().pods(job));
    if (new Decisions(seen).missesAPod()) {
      seen = observe(plan, status, report, cluster.listPods(job));
    }
    return act(seen, new Decisions(seen).next());
  }

  private Observation observe(
      JobPlan plan, MpiJobStatus status, Optional<Report> report, JobPods pods) {
    return new Observation(job, plan, status, report, pods, edges.caches().mountFailures(job), now);
  }

  private Optional<Duration> act(Observation seen, Decision decision) {
    if (memory.verdict != null && seen.ledger().outcome().isEmpty()) {
      return fail(seen, memory.verdict.outcome());
    }
    return switch (decision) {
      case Decision.Await(Duration atMost) -> Optional.of(atMost);
      case Decision.Finish(Outcome outcome) -> finish(seen, outcome);
      case Decision.Fail(Outcome outcome) -> fail(seen, outcome);
      case Decision.ReplaceLauncher replacement -> replaceLauncher(seen, replacement);
      case Decision.Provision provision -> provision(seen, provision);
    };
  }

  private Optional<Duration> provision(Observation seen, Decision.Provision decision) {
    decision.gone().forEach(gone -> desk.tell(job, gone));
    PodFactory factory =
        new PodFactory(edges.installation(), job, seen.plan(), seen.status().runtimeImage());
    PodCreation creation =
        new PodCreation(cluster, factory, memory, seen, decision, desk.coordinator(job));
    creation.run();
    Optional<Obstacle> obstacle = creation.obstacle().or(decision::obstacle);
    if (obstacle.filter(Obstacle::permanent).isPresent()) {
      return fail(seen, Decisions.failure(obstacle.get()));
    }
    commit(seen, statuses.running(seen.ledger(), creation.remaining(), obstacle));
    if (job.getStatus() == null) {
      edges
          .events()
          .record(job, "accepted", false, "Accepted", "starting the launcher and the workers");
    }
    obstacle.ifPresent(this::explainWait);

    // The coordinator waits for none of this, so it comes after the commit.
    Batch batch = new Batch();
    decision.lost().forEach(pod -> batch.start(() -> cluster.deleteAtOnce(pod)));
    decision.released().forEach(pod -> batch.start(() -> cluster.delete(pod)));
    decision
        .promoted()
        .forEach(
            grant ->
                batch.start(
                    () ->
                        cluster.setRole(seen.podOf(grant).orElseThrow(), PodFactory.role(grant))));
    batch.finish();
    return Stream.concat(creation.lookAgain().stream(), decision.lookAgain().stream())
        .min(Comparator.naturalOrder());
  }

  private void explainWait(Obstacle obstacle) {
    if (obstacle.message().contains(JobObjects.secretName(job))) {
      memory.secretExists = cluster.createSecret(job).isEmpty(); // Someone has deleted it.
    }
    if (!statuses.waitsFor(obstacle.reason()) && memory.notices.take(now)) {
      edges
          .events()
          .record(
              job,
              "wait/" + job.getMetadata().getResourceVersion(),
              true,
              obstacle.reason(),
              obstacle.message());
    }
  }

  /** The epoch is stored before its pod exists, so two launchers never share one. */
  private Optional<Duration> replaceLauncher(Observation seen, Decision.ReplaceLauncher decision) {
    edges.store().store(job, statuses.nextEpoch(seen.ledger(), decision.crashes()));
    desk.dismissCoordinator(job);
    recordNotices(seen);
    edges
        .events()
        .record(job, "launcher/" + seen.status().epoch(), true, "LauncherLost", decision.cause());
    memory.beginEpoch();
    return Optional.of(Duration.ZERO);
  }

  private Optional<Duration> finish(Observation seen, Outcome reported) {
    Outcome outcome = memory.verdict == null ? reported : memory.verdict.outcome();
    MpiJobStatus status = statuses.ended(seen.ledger(), outcome);
    commit(seen, status);
    recordEnd(outcome);
    return clearAway(status, true);
  }

  /** Through the coordinator if there is one, so that the job's log has the cause. */
  private Optional<Duration> fail(Observation seen, Outcome outcome) {
    if (memory.verdict == null) {
      memory.verdict = new JobMemory.Verdict(outcome, now);
    }
    Instant deadline =
        memory.verdict.time().plus(seen.plan().limits().workerLease()).plus(TIME_TO_WIND_UP);
    if (desk.coordinator(job).isEmpty() || now.isAfter(deadline)) {
      return failAlone(outcome);
    }
    desk.tell(job, new FromManager.Cancel(outcome));
    return Optional.of(Duration.between(now, deadline));
  }

  private Optional<Duration> failAlone(Outcome outcome) {
    MpiJobStatus status = statuses.ended(outcome);
    if (status.history().attempt() == 0) {
      // It has no output to keep, and might never start now that the Secret goes.
      cluster
          .listPods(job)
          .named(JobObjects.launcherName(job, status.epoch()))
          .filter(pod -> pod.death().isEmpty())
          .ifPresent(cluster::delete);
    }
    try {
      edges.store().store(job, status);
    } catch (KubernetesClientException e) {
      // The API server may refuse any write to a job that breaks its schema. The Event must do.
      if (e.getCode() != Obstacle.UNPROCESSABLE || job.decodingProblem().isEmpty()) {
        throw e;
      }
    }
    recordEnd(outcome);
    desk.dismissCoordinator(job);
    return clearAway(status, true);
  }

  /** The Secret goes first, so pods that remain after a restart show that it may remain too. */
  private Optional<Duration> clearAway(MpiJobStatus status, boolean justEnded) {
    Remains remains = Remains.of(status, edges.caches().pods(job));
    if (justEnded || !remains.released().isEmpty() || !remains.lost().isEmpty()) {
      cluster.deleteSecret(job);
    }
    Batch batch = new Batch();
    remains.released().forEach(pod -> batch.start(() -> cluster.delete(pod)));
    remains.lost().forEach(pod -> batch.start(() -> cluster.deleteAtOnce(pod)));
    remains.stillRunning().forEach(pod -> batch.start(() -> cluster.stop(pod)));
    batch.finish();
    return UNTIL_SOMETHING_HAPPENS;
  }

  private void commit(Observation seen, MpiJobStatus status) {
    edges.store().store(job, status);
    seen.report().ifPresent(report -> desk.tell(job, new FromManager.Committed(report.sequence())));
    recordNotices(seen);
  }

  private void recordNotices(Observation seen) {
    for (Notice notice :
        seen.report().stream().flatMap(report -> report.notices().stream()).toList()) {
      if (notice.id() > memory.lastNotice) {
        memory.lastNotice = notice.id();
        if (memory.notices.take(now)) {
          String key = "notice/" + seen.status().epoch() + "/" + notice.id();
          edges.events().record(job, key, notice.warning(), notice.reason(), notice.message());
        }
      }
    }
  }

  private void recordEnd(Outcome outcome) {
    edges.events().record(job, "end", !outcome.succeeded(), outcome.reason(), outcome.message());
  }
}
