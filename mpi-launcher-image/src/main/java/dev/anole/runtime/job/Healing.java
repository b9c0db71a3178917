package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.message.Fact;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Under {@code Spawn}: watches the program repair its losses, and says when it has failed to. */
final class Healing {
  /**
   * Open MPI may not survive a death while it builds a communicator. A program does that right
   * after a loss, to shrink, and right after the spawn, to merge; each within this time.
   */
  static final long FRAGILE_MILLIS = 1000;

  private final Context job;
  private final Step step;
  private Fact.@Nullable Repair repair;
  private long fact;
  private long lastLossAt;
  private long lastProgressAt;
  private long mergingUntil;

  Healing(Context job, Step step) {
    this.job = job;
    this.step = step;
    job.chronicle()
        .all(Fact.Repair.class)
        .forEach(
            (number, open) -> {
              fact = number;
              repair = open;
            });
    lastLossAt = job.now();
    lastProgressAt = job.now();
  }

  boolean isUnderWay() {
    return repair != null;
  }

  /** Whether a loss that can wait should. A program that waits for a new worker is at rest. */
  boolean isFragile() {
    boolean shrinking =
        repair != null && repair.delivered() && job.now() - lastLossAt < FRAGILE_MILLIS;
    return (shrinking && !step.isWaitingForWorkers())
        || step.isConnecting()
        || job.now() < mergingUntil;
  }

  /** The crash that began the repair, if that is all that has happened. */
  Optional<Outcome> crash() {
    return repair == null ? Optional.empty() : repair.crash();
  }

  /** The peers of a dead worker often crash before its loss is known. */
  void excuseCrash() {
    if (repair != null && !repair.delivered()) {
      save(new Fact.Repair(Optional.empty(), repair.worldsAtFirstLoss(), repair.broken(), false));
    }
  }

  /** A silent worker has died long before its loss is known: at {@code diedAt}, or soon after. */
  void lose(Optional<Outcome> crash, long diedAt) {
    if (repair == null) {
      boolean hitsMerge = diedAt < mergingUntil;
      save(
          new Fact.Repair(
              hitsMerge ? Optional.empty() : crash,
              step.launchedWorlds(),
              hitsMerge || step.isConnecting(),
              false));
    } else {
      // Losses that one roll call covers came together, and no repair got past the first of them.
      boolean hitsRepair =
          crash.isPresent()
              || step.launchedWorlds() != repair.worldsAtFirstLoss()
              || (repair.delivered()
                  && (step.isWaitingForWorkers() || diedAt - lastLossAt < FRAGILE_MILLIS));
      save(
          new Fact.Repair(
              repair.crash(), repair.worldsAtFirstLoss(), repair.broken() || hitsRepair, false));
    }
    lastLossAt = job.now();
    lastProgressAt = job.now();
    job.books().enter(Phase.RECOVERING);
    job.rollCall().call();
  }

  /** A spawn's parents and children are connected, and all of them live. */
  void spawnCompleted(World children) {
    if (repair != null && children.id().number() > repair.worldsAtFirstLoss()) {
      long millis = job.now() - lastLossAt;
      finish("Healed", "the program spawned new ranks, " + millis + " ms after the loss");
      mergingUntil = job.now() + FRAGILE_MILLIS;
    }
  }

  /** Returns why the repair has failed, if it has. No roll call may be open. */
  Optional<String> judge() {
    if (repair == null) {
      return Optional.empty();
    }
    // A rank that waits in MPI_Finalize looks like a listener from here; only its agent can tell.
    if (!step.lossWasHeard() && !step.hasListener()) {
      return Optional.of("no rank was between MPI_Init and MPI_Finalize to hear of the loss");
    }
    if (!repair.delivered()) {

      save(new Fact.Repair(repair.crash(), repair.worldsAtFirstLoss(), repair.broken(), true));
    }
    Duration timeout = job.plan().limits().recoveryTimeout();
    if (step.isWaitingForWorkers()) {
      lastProgressAt = job.now();
    } else if (job.now() - lastProgressAt >= timeout.toMillis()) {
      if (repair.broken()) {
        return Optional.of(
            "a second loss broke the repair, and no spawn completed within recoveryTimeout ("
                + Words.duration(timeout)
                + ")");
      }
      finish("CarriedOn", "the program carries on without the lost ranks");
    }
    return Optional.empty();
  }

  private void save(Fact.Repair next) {
    repair = next;
    fact = job.chronicle().replace(fact, next);
  }

  private void finish(String reason, String message) {
    repair = null;
    job.chronicle().retract(fact);
    job.books().announce(reason, message);
    job.books().enter(Phase.RUNNING);
  }
}
