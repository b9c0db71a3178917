package dev.anole.operator.decide;

import dev.anole.crds.JobPhase;
import dev.anole.operator.pods.Death;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.FromManager.WorkerGone;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Decides, from one observation alone, what to do about a job. */
public final class Decisions {
  private final Observation seen;
  private final Set<Integer> pending;
  private final Alarms alarms;
  private final SuspectNodes suspects;
  private final Launchers launchers;

  public Decisions(Observation seen) {
    this.seen = seen;
    pending = Set.copyOf(seen.status().provisioning().pendingWorkers());
    alarms = new Alarms(seen.now());
    suspects = new SuspectNodes(seen, alarms);
    launchers = new Launchers(seen, suspects, alarms);
  }

  /**
   * Whether the decision would rest on a pod's absence. A cache that lags looks the same, so ask
   * afresh.
   */
  public boolean missesAPod() {
    if (isSuspended()) {
      return !seen.schedule().suspend();
    }
    return (seen.schedule().suspend() && seen.coordinator().isEmpty())
        || (seen.launcher().isEmpty() && !seen.status().provisioning().launcherPending())
        || (seen.report().isPresent()
            && seen.wanted().stream()
                .anyMatch(grant -> seen.podOf(grant).isEmpty() && hasExisted(grant)));
  }

  public Decision next() {
    if (isSuspended()) {
      return Stop.cancellation(seen.job())
          .map(outcome -> end(seen, outcome))
          .orElseGet(new Suspension(seen, alarms)::next);
    }
    UnwantedPods unwanted = new UnwantedPods(seen, alarms);
    Optional<Outcome> reported = seen.ledger().outcome();
    if (reported.isPresent()) {
      return unwanted.awaitsCauseOfDeath()
          ? new Decision.Await(alarms.next().orElseThrow())
          : finish(unwanted.outOfMemory().orElse(reported.get()));
    }
    List<Obstacle> obstacles = obstacles();
    WindUp windUp = new WindUp(seen, alarms);
    Optional<Stop> stop =
        windUp.due(
            unwanted
                .outOfMemory()
                .or(
                    () ->
                        obstacles.stream()
                            .filter(Obstacle::permanent)
                            .findFirst()
                            .map(Decisions::failure))
                .or(() -> Stop.cancellation(seen.job())));
    boolean suspended = seen.ledger().phase() == Ledger.Phase.SUSPENDED;
    if (suspended || stop.filter(windUp::mustDoWithoutCoordinator).isPresent()) {
      return stop.flatMap(Stop::outcome)
          .map(outcome -> end(seen, outcome))
          .orElseGet(() -> new Decision.Suspend(Suspension.begin(seen), suspended));
    }
    return launchers.replacement().orElseGet(() -> provision(unwanted.removals(), obstacles, stop));
  }

  public static Outcome failure(Obstacle obstacle) {
    return failure(obstacle.reason(), obstacle.message());
  }

  public static Outcome failure(String reason, String message) {
    return new Outcome(Outcome.GENERAL_FAILURE, reason, message);
  }

  /** Ends the job without its coordinator. */
  static Decision end(Observation seen, Outcome outcome) {
    boolean leavesFiles =
        seen.plan().workflow().outputs().filter(files -> !files.isEmpty()).isPresent()
            && seen.ledger().attempt() > 0;
    Outcome told =
        new Outcome(
            outcome.exitCode(),
            outcome.reason(),
            outcome.message()
                + (leavesFiles ? "; its output files may not have been collected" : ""));
    return new Decision.End(seen.statuses().ended(seen.ledger(), told), false);
  }

  private Decision finish(Outcome reported) {
    Outcome outcome =
        seen.memory().stop().filter(Stop::isFault).flatMap(Stop::outcome).orElse(reported);
    return new Decision.End(seen.statuses().ended(seen.ledger(), outcome), true);
  }

  private boolean isSuspended() {
    return seen.status().phase() == JobPhase.SUSPENDED;
  }

  private Decision provision(Removals removals, List<Obstacle> obstacles, Optional<Stop> stop) {
    List<FromManager> news = preemptions();
    List<Grant> missing = new ArrayList<>();
    List<Grant> promoted = new ArrayList<>();
    for (Grant grant : seen.wanted()) {
      Optional<ObservedPod> pod = seen.podOf(grant);
      if (pod.isEmpty() && !hasExisted(grant)) {
        missing.add(grant);
      } else if (seen.report().isPresent()) {
        List<FromManager> loss = lossOf(grant, pod);
        news.addAll(loss);
        if (loss.isEmpty() && pod.orElseThrow().isSpare() != grant.spare()) {
          promoted.add(grant);
        }
      }
    }
    // An order that nobody has heard can still be taken back.
    Optional<Stop> given = stop.filter(_ -> seen.coordinator().isPresent());
    given.ifPresent(order -> news.addFirst(order.order()));
    PodLimits limits = new PodLimits(seen);
    removals.released().addAll(limits.surplus());
    launchers.removeEarlier(removals);
    Optional<Obstacle> obstacle =
        obstacles.stream()
            .findFirst()
            .or(new BlockedDials(seen, alarms)::obstacle)
            .or(new LatePods(seen, alarms)::obstacle);
    return new Decision.Provision(
        seen.launcher().isEmpty(),
        stillPending(missing),
        stop.isPresent() ? List.of() : limits.admit(missing),
        suspects.avoided(),
        suspects.toStore(),
        news,
        given,
        promoted,
        removals,
        obstacle,
        alarms.next());
  }

  /** Also of workers that the report has dropped: an agent's farewell can outrun the watch. */
  private List<FromManager> preemptions() {
    Set<Integer> numbers = new TreeSet<>(seen.memory().recentlyDisrupted(seen.now()).keySet());
    seen.pods().workers().stream()
        .filter(ObservedPod::isDisrupted)
        .flatMap(pod -> pod.grant().stream())
        .forEach(grant -> numbers.add(grant.number()));
    return new ArrayList<>(numbers.stream().map(FromManager.Preempted::new).toList());
  }

  /** Nothing while the worker is in order. */
  private List<FromManager> lossOf(Grant grant, Optional<ObservedPod> pod) {
    int number = grant.number();
    Optional<Death> death = pod.isEmpty() ? Optional.of(Death.DELETED) : pod.get().death();
    if (death.isPresent()) {
      return List.of(new WorkerGone(number, death.get().fate(), death.get().cause()));
    }
    return pod.filter(_ -> !grant.joined())
        .flatMap(suspects::giveUp)
        .map(
            cause ->
                List.<FromManager>of(
                    new FromManager.Preempted(number),
                    new WorkerGone(number, Fate.WITHDRAWN, cause)))
        .orElse(List.of());
  }

  /** Only a report can withdraw a request, and a restarted operator has none at first. */
  private List<Integer> stillPending(List<Grant> missing) {
    if (seen.report().isPresent()) {
      return missing.stream().map(Grant::number).toList();
    }
    return seen.status().provisioning().pendingWorkers().stream()
        .filter(number -> seen.pods().named(seen.plan().workerName(number)).isEmpty())
        .toList();
  }

  private boolean hasExisted(Grant grant) {
    return grant.joined()
        || (grant.number() < seen.status().history().nextWorker()
            && !pending.contains(grant.number()));
  }

  /** The launcher's first and those of spares last, since a job can run without spares. */
  private List<Obstacle> obstacles() {
    int firstWorker = seen.ledger().firstWorker();
    Stream<ObservedPod> workers =
        seen.pods().workers().stream()
            .filter(pod -> pod.grant().filter(grant -> grant.number() < firstWorker).isEmpty())
            .sorted(Comparator.comparing(ObservedPod::isSpare));
    return Stream.concat(seen.launcher().stream(), workers)
        .filter(pod -> !pod.terminating())
        .flatMap(pod -> Obstacle.toStarting(pod, seen.mountFailures().get(pod.name())).stream())
        .toList();
  }
}
