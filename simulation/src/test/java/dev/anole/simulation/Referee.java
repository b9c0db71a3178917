package dev.anole.simulation;

import dev.anole.crds.History;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Knows all that happens, and holds Anole to its promises. */
final class Referee {
  private final Schedule run;
  private final List<SimulatedRank> ranks = new ArrayList<>();
  private final List<WorldMap> firstWorlds = new ArrayList<>();
  private final Set<RankId> printed = new HashSet<>();
  private boolean programErred;

  /** The last attempt of which a rank has run. One that starts out paused has not. */
  private int latest;

  Referee(Schedule run) {
    this.run = run;
  }

  static void require(boolean holds, String violation) {
    if (!holds) {
      throw new AssertionError(violation);
    }
  }

  SimulatedRank started(SimulatedRank rank) {
    ranks.add(rank);
    checkRanks();
    return rank;
  }

  /**
   * An attempt's number may be used again if all who knew of it are gone, so attempts are counted
   * here.
   */
  int attemptThatBeginsWith(WorldMap first) {
    if (!firstWorlds.contains(first)) {
      firstWorlds.add(first);
    }
    return firstWorlds.indexOf(first);
  }

  void announced(int attempt, RankId dead) {
    ranks.stream()
        .filter(rank -> rank.attempt == attempt && rank.id.equals(dead))
        .forEach(rank -> rank.announcedDead = true);
    checkRanks();
  }

  void printed(RankId rank) {
    printed.add(rank);
  }

  void programErred() {
    programErred = true;
  }

  /** The other living ranks of the same attempt. */
  List<SimulatedRank> peersOf(SimulatedRank rank) {
    return ranks.stream()
        .filter(peer -> peer.alive && !peer.equals(rank) && peer.attempt == rank.attempt)
        .toList();
  }

  /** Ranks compute in step: none finishes while a peer is dead and it has not been told so. */
  boolean waitsForAPeer(SimulatedRank rank) {
    return ranks.stream()
        .anyMatch(
            peer ->
                peer.attempt == rank.attempt
                    && peer.world.equals(rank.world)
                    && !peer.isExecuting()
                    && peer.isBeforeFinalize()
                    && !rank.mourned.contains(peer.id));
  }

  /** A rank never runs twice, nor beside a later attempt, nor once it has been called dead. */
  void checkRanks() {
    ranks.stream()
        .filter(SimulatedRank::isExecuting)
        .forEach(rank -> latest = Math.max(latest, rank.attempt));
    Set<RankId> executing = new HashSet<>();
    Set<List<String>> ports = new HashSet<>();
    for (SimulatedRank rank : ranks) {
      if (rank.isExecuting() && !isOutOfReach(rank.agent)) {
        require(rank.attempt == latest, rank.id + " runs on " + rank.agent + " after its attempt");
        require(executing.add(rank.id), rank.id + " runs twice");
        require(
            !rank.id.world().isFirst() || !rank.announcedDead,
            rank.id + " runs on " + rank.agent + " after its death was announced");
        require(
            rank.id.rank() > 0 || ports.add(rank.world.apps().getFirst().environment()),
            "a spawn is served twice: " + rank.id);
      }
    }
  }

  /**
   * The one limit that docs/failures.md states: a whole job that is cut off with its launcher
   * cannot tell that from a lost operator, and runs on after its pods have been deleted.
   */
  private boolean isOutOfReach(SimulatedAgent agent) {
    return agent.node.disturbed
        && agent.coordinator instanceof SimulatedLauncher launcher
        && launcher.node.equals(agent.node)
        && (!run.cluster.pods.containsKey(agent.sandbox.name())
            || agent.sandbox.pod.isMarkedForDeletion())
        && launcher.report.workers().stream()
            .filter(grant -> grant.joined() && !grant.spare())
            .allMatch(
                grant ->
                    agent.node.equals(
                        run.cluster.sandboxes.get(run.plan.workerName(grant.number())).node));
  }

  void stored(MpiJobStatus status) {
    for (History.Loss loss : status.history().losses()) {
      Kubernetes.Sandbox lost = run.cluster.sandboxes.get(loss.worker());
      // A spare's silence does not make a coordinator ask whether it is cut off itself.
      boolean unwatched =
          new ObservedPod(lost.pod).isSpare()
              && run.cluster.nodes.stream().anyMatch(node -> node.disturbed);
      require(
          !loss.silent() || unwatched || lost.node.disturbed || run.faults.hasHit(lost),
          loss.worker() + " is healthy, and was declared lost");
    }
    long held =
        run.cluster.pods.values().stream()
            .map(ObservedPod::new)
            .filter(pod -> !pod.isLauncher() && !pod.isFinished())
            .count();
    require(held <= 2L * run.plan.mostWorkers(), "the job holds " + held + " workers");
  }

  void judgeEnd(MpiJobStatus status) {
    if (status.phase() == JobPhase.SUCCEEDED) {
      judgeSuccess(latest);
    } else {
      require(mayFail(status.reason()), "the job failed without cause: " + status.message());
    }
    require(
        run.faults.hasHurtRanks() || programErred || firstWorlds.size() <= 1,
        "the ranks were restarted without cause");
  }

  private void judgeSuccess(int attempt) {
    List<SimulatedRank> last = ranks.stream().filter(rank -> rank.attempt == attempt).toList();
    List<SimulatedRank> first = last.stream().filter(rank -> rank.id.world().isFirst()).toList();
    require(first.size() == run.plan.ranks(), "false success: not every rank was started");
    require(
        last.stream().anyMatch(rank -> rank.stage == SimulatedRank.Stage.FINISHED),
        "false success: no rank finished");
    for (SimulatedRank rank : last) {
      boolean wasLost = rank.announcedDead || !rank.agent.alive;
      if (rank.stage == SimulatedRank.Stage.FINISHED) {
        require(
            printed.contains(rank.id) || !rank.agent.alive,
            "false success: the output of " + rank.id + " is missing");
      } else if (first.contains(rank)) {
        require(
            run.plan.recovery() == Recovery.SPAWN && wasLost,
            "false success: " + rank.id + " did not finish");
        require(
            rank.stage == SimulatedRank.Stage.FINALIZING
                || last.stream().anyMatch(peer -> peer.mourned.contains(rank.id)),
            "false success: nobody heard of the loss of " + rank.id);
      }
    }
  }

  private boolean mayFail(String reason) {
    return (programErred && run.plan.limits().restartOn().isEmpty())
        || (run.faults.hasHurtRanks() && run.plan.recovery() == Recovery.NONE)
        || (run.faults.hasKilledAnAgent() && reason.equals("WorkerStartFailed"))
        || (run.faults.hasKilledARank() && run.plan.recovery() == Recovery.RESTART);
  }
}
