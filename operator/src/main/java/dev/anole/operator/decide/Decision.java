package dev.anole.operator.decide;

import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning.Suspicion;
import dev.anole.operator.pods.Obstacle;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.plan.Grant;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What to do next about a job that has not ended. A status in a decision is stored before anything
 * else is done. To commit is to tell the coordinator that its latest report is stored.
 */
public sealed interface Decision {

  /** The coordinator has reported the end, but a kubelet may be about to name a better cause. */
  record Await(Duration atMost) implements Decision {}

  /**
   * The job ends, and {@link Remains} takes over.
   *
   * @param reported whether the coordinator said so. It then gets its commit, and is otherwise
   *     dropped
   */
  record End(MpiJobStatus status, boolean reported) implements Decision {}

  /**
   * The job is now suspended.
   *
   * @param reported as in {@link End}
   */
  record Suspend(MpiJobStatus status, boolean reported) implements Decision {}

  /**
   * The job stays suspended, or is queued. A coordinator that is still connected gets its commit
   * again.
   */
  record Rest(MpiJobStatus status, Removals removals, Optional<Duration> lookAgain)
      implements Decision {}

  /** The next epoch begins, with no workers. */
  record Resume(MpiJobStatus status) implements Decision {}

  /** The next epoch begins, and the last one's coordinator is dropped. */
  record ReplaceLauncher(MpiJobStatus status, String cause) implements Decision {}

  /**
   * Brings the pods in line with what the job wants, stores the ledger, and commits.
   *
   * @param pending the numbers of workers whose pod has never existed
   * @param allowed those that may be created now, spares last
   * @param avoided by the pods that are created now
   * @param suspectNodes to be stored
   * @param news for the coordinator, in order
   * @param stop the order among the news, if there is one
   * @param promoted grants whose pod is labelled with another role
   * @param obstacle the most pressing one
   * @param lookAgain when something is due that no event will announce
   */
  record Provision(
      boolean launcherMissing,
      List<Integer> pending,
      List<Grant> allowed,
      List<String> avoided,
      List<Suspicion> suspectNodes,
      List<FromManager> news,
      Optional<Stop> stop,
      List<Grant> promoted,
      Removals removals,
      Optional<Obstacle> obstacle,
      Optional<Duration> lookAgain)
      implements Decision {}
}
