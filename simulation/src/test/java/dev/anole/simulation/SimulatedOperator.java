package dev.anole.simulation;

import dev.anole.crds.JobLabels;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning;
import dev.anole.operator.decide.Assignments;
import dev.anole.operator.decide.Decision;
import dev.anole.operator.decide.Decisions;
import dev.anole.operator.decide.Observation;
import dev.anole.operator.decide.Recollection;
import dev.anole.operator.decide.Remains;
import dev.anole.operator.decide.Removals;
import dev.anole.operator.decide.Reports;
import dev.anole.operator.decide.Statuses;
import dev.anole.operator.pods.Installation;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Placement;
import dev.anole.operator.pods.PodFactory;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.Grant;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The operator's edges, around its real decisions. A restart makes a new one, which knows nothing.
 */
final class SimulatedOperator extends Actor {
  private static final Installation INSTALLATION =
      new Installation(
          "anole-system",
          new Endpoint("operator", 1),
          "runtime",
          "IfNotPresent",
          List.of(),
          Set.of());

  private record Seat(Line line, int epoch, Endpoint endpoint) {}

  private final Schedule run;
  private final MpiJob job;
  private final Kubernetes cluster;
  private final List<Line> waitingAgents = new ArrayList<>();
  private final Map<Integer, ToManager.Report> reports = new HashMap<>();
  private Recollection memory;
  private Seat seat;
  private long nextPass = Long.MAX_VALUE;

  SimulatedOperator(Schedule run) {
    super(run.clock, run.cluster.controlPlane);
    this.run = run;
    job = run.job;
    cluster = run.cluster;
    memory = Recollection.startingAt(clock.instant());
    lookSoon();
  }

  void lookSoon() {
    lookAfter(clock.between(2, 30));
  }

  void saw(Pod pod) {
    memory = memory.saw(new ObservedPod(pod), clock.instant());
  }

  @Override
  void accept(Line line) {
    line.giveUpAfter(FrontDesk.PATIENCE.toMillis());
    line.onFrame = frame -> serve(line, (ToManager) frame);
    line.onEnd =
        () -> {
          waitingAgents.remove(line);
          if (seat != null && seat.line().equals(line)) {
            seat = null;
            lookSoon();
          }
        };
  }

  private void serve(Line line, ToManager message) {
    boolean seated = seat != null && seat.line().equals(line);
    if (seated) {
      memory = memory.heard(clock.instant());
    }
    switch (message) {
      case ToManager.Locate _ when run.hasEnded() -> refuse(line);
      case ToManager.Locate(int worker, Optional<Endpoint> unreachable) -> {
        unreachable.ifPresent(
            address -> {
              memory = memory.complained(worker, address, clock.instant());
              lookSoon();
            });
        waitingAgents.add(line);
      }
      case ToManager.Register register -> register(line, register);
      case ToManager.KeepAlive() -> line.send(new FromManager.Alive());
      case ToManager.Report report -> {
        reports.put(seat.epoch(), report);
        lookSoon();
      }
    }
    if (seat != null) {
      waitingAgents.forEach(agent -> agent.send(new FromManager.Located(seat.endpoint())));
      waitingAgents.clear();
    }
  }

  private void register(Line line, ToManager.Register register) {
    MpiJobStatus status = statuses().current(run.plan);
    if (status.ended()
        || status.epoch() != register.epoch()
        || status.phase() == JobPhase.SUSPENDED) {
      refuse(line);
      return;
    }
    dismissCoordinator();
    line.send(Assignments.of(run.plan, status, pods()));
    seat = new Seat(line, register.epoch(), register.endpoint());
    memory = memory.heard(clock.instant());
  }

  private static void refuse(Line line) {
    line.send(new FromManager.Refused("the job is over, or has a newer coordinator"));
    line.close();
  }

  private void dismissCoordinator() {
    if (seat != null) {
      seat.line().fail();
    }
  }

  private void lookAfter(long millis) {
    long due = clock.now() + millis;
    if (due < nextPass) {
      nextPass = due;
      after(
          millis,
          () -> {
            if (nextPass == due) {
              nextPass = Long.MAX_VALUE;
              (cluster.apiUp ? pass() : Optional.of(Duration.ofSeconds(1)))
                  .ifPresent(delay -> lookAfter(delay.toMillis() + 1));
            }
          });
    }
  }

  private Optional<Duration> pass() {
    if (run.hasEnded()) {
      Remains remains = Remains.of(job, job.getStatus(), pods(), clock.instant());
      remove(remains.removals());
      return remains.lookAgain();
    }
    MpiJobStatus status = statuses().current(run.plan);
    Observation seen =
        new Observation(
            job,
            run.plan,
            status,
            Optional.ofNullable(reports.get(status.epoch()))
                .map(raw -> Reports.check(raw, run.plan, status.ledger())),
            pods(),
            Map.of(),
            Optional.ofNullable(seat).map(Seat::endpoint),
            memory,
            clock.instant());
    Decision decision = new Decisions(seen).next();
    memory = memory.after(decision, clock.instant());
    return switch (decision) {
      case Decision.Await(Duration atMost) -> Optional.of(atMost);
      case Decision.Provision provision -> provision(seen, provision);
      case Decision.End end -> turn(seen, end.status(), end.reported());
      case Decision.Suspend suspend -> turn(seen, suspend.status(), suspend.reported());
      case Decision.Resume resume -> turn(seen, resume.status(), false);
      case Decision.ReplaceLauncher next -> turn(seen, next.status(), false);
      case Decision.Rest rest -> {
        commit(seen, rest.status());
        remove(rest.removals());
        yield rest.lookAgain();
      }
    };
  }

  private Optional<Duration> provision(Observation seen, Decision.Provision decision) {
    decision.news().forEach(this::tell);
    PodFactory factory = new PodFactory(INSTALLATION, job, run.plan, INSTALLATION.runtimeImage());
    if (decision.launcherMissing()) {
      cluster.create(
          Placement.avoiding(
              decision.avoided(),
              factory.launcher(seen.status().epoch(), NamespaceRules.NONE_KNOWN)));
    }
    List<Integer> pending = new ArrayList<>(decision.pending());
    for (Grant grant : decision.allowed()) {
      cluster.create(
          Placement.avoiding(
              decision.avoided(),
              factory.worker(grant, seen.coordinator(), NamespaceRules.NONE_KNOWN)));
      pending.removeIf(number -> number == grant.number());
    }
    if (!decision.allowed().isEmpty() && run.faults.crashesTheOperatorNow()) {
      return Optional.empty();
    }
    int crashes = seen.status().provisioning().launcherCrashes();
    commit(
        seen,
        statuses()
            .running(
                seen.ledger(),
                new Provisioning(false, crashes, pending, decision.suspectNodes()),
                decision.obstacle()));
    remove(decision.removals());
    for (Grant grant : decision.promoted()) {
      seen.podOf(grant)
          .orElseThrow()
          .pod()
          .getMetadata()
          .getLabels()
          .put(JobLabels.ROLE, PodFactory.role(grant));
    }
    return decision.lookAgain();
  }

  private Optional<Duration> turn(Observation seen, MpiJobStatus status, boolean reported) {
    clock.trace("operator", "epoch " + status.epoch() + ": " + status.message());
    if (reported) {
      commit(seen, status);
    } else {
      job.setStatus(status);
      dismissCoordinator();
    }
    return Optional.of(Duration.ZERO);
  }

  private void commit(Observation seen, MpiJobStatus status) {
    job.setStatus(status);
    run.referee.stored(status);
    seen.report().ifPresent(report -> tell(new FromManager.Committed(report.sequence())));
  }

  private void tell(FromManager message) {
    if (seat != null) {
      seat.line().send(message);
    }
  }

  private void remove(Removals removals) {
    removals.released().forEach(pod -> cluster.delete(pod.name(), false));
    removals.lost().forEach(pod -> cluster.delete(pod.name(), true));
    for (ObservedPod pod : removals.stopped()) {
      pod.pod().getSpec().setActiveDeadlineSeconds(ObservedPod.STOPPING_DEADLINE);
      cluster.stop(pod.name(), 0);
    }
  }

  private Statuses statuses() {
    return new Statuses(job, INSTALLATION.runtimeImage(), clock.instant());
  }

  private JobPods pods() {
    return new JobPods(job, cluster.pods.values());
  }
}
