package dev.anole.operator.decide;

import dev.anole.operator.pods.ObservedPod;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.FromManager.WorkerGone;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What to do next about a job that has not ended. */
public sealed interface Decision {

  /** The coordinator has reported the end. */
  record Finish(Outcome outcome) implements Decision {}

  /** The coordinator has reported the end, but a kubelet may be about to name a better cause. */
  record Await(Duration atMost) implements Decision {}

  /** The job cannot go on, for a cause that its coordinator does not see. */
  record Fail(Outcome outcome) implements Decision {}

  /**
   * The launcher pod is gone, and the next epoch begins.
   *
   * @param crashes launchers that have died in a row, this one included
   */
  record ReplaceLauncher(String cause, int crashes) implements Decision {}

  /**
   * Brings the pods in line with what the job wants.
   *
   * @param pending the numbers of workers whose pod has never existed
   * @param allowed those that may be created now, spares last
   * @param gone grants whose pod is dead or has vanished
   * @param promoted grants whose pod is labelled with another role
   * @param released pods that are no longer needed, and may shut down in their own time
   * @param lost pods of lost workers, whose node may never answer
   * @param obstacle the most pressing one
   * @param lookAgain when something is due that no event will announce
   */
  record Provision(
      boolean launcherMissing,
      List<Integer> pending,
      List<Grant> allowed,
      List<WorkerGone> gone,
      List<Grant> promoted,
      List<ObservedPod> released,
      List<ObservedPod> lost,
      Optional<Obstacle> obstacle,
      Optional<Duration> lookAgain)
      implements Decision {}
}
