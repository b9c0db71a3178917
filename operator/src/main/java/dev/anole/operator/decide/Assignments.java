package dev.anole.operator.decide;

import static java.util.stream.Collectors.toSet;

import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.manager.FromManager.Assignment;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import java.util.List;
import java.util.Set;

/** What a coordinator starts from. */
public final class Assignments {
  private Assignments() {}

  public static Assignment of(JobPlan plan, MpiJobStatus status, JobPods pods) {
    Ledger ledger = status.ledger();
    if (status.epoch() == 1) {
      return new Assignment(plan, ledger, plan.firstGrants());
    }
    Set<String> lost = ledger.losses().stream().map(Ledger.Loss::worker).collect(toSet());
    Set<String> pools = plan.pools().stream().map(Pool::name).collect(toSet());
    List<Grant> alive =
        pods.workers().stream()
            .filter(pod -> mayHaveAgent(pod) && !lost.contains(pod.name()))
            .flatMap(pod -> pod.grant().stream())
            .filter(grant -> pools.contains(grant.pool()) && grant.number() >= ledger.firstWorker())
            .toList();
    return new Assignment(plan, counting(pods, ledger), alive);
  }

  /** One that is being drained with its launcher still has its grace to use. */
  private static boolean mayHaveAgent(ObservedPod pod) {
    return pod.death().isEmpty() || (pod.terminating() && pod.runningSince().isPresent());
  }

  /** Pods are created before the ledger that counts them is stored. */
  static Ledger counting(JobPods pods, Ledger ledger) {
    return ledger.withWorkers(
        ledger.firstWorker(),
        pods.workers().stream()
            .flatMap(pod -> pod.grant().stream())
            .mapToInt(grant -> grant.number() + 1)
            .reduce(ledger.nextWorker(), Math::max));
  }
}
