package dev.anole.runtime.job;

import dev.anole.protocol.door.StackGroup;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Words;
import dev.anole.protocol.plan.Workflow;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Spots ranks that have stopped making progress. Waiting MPI ranks spin, so their use of the CPU
 * says nothing; only output counts, and the start or end of a process.
 */
final class Stall {
  private final Context job;
  private final Step step;
  private long lastSignAt;
  private long changes;
  private boolean found;

  Stall(Context job, Step step) {
    this.job = job;
    this.step = step;
    lastSignAt = job.now();
  }

  void sign() {
    lastSignAt = job.now();
  }

  /**
   * Writes the ranks' stacks to the log once the timeout has passed, and then gives the fault.
   *
   * @param hindered whether the ranks are waiting for something that is not their own doing
   */
  void check(boolean hindered, Consumer<Outcome> whenStalled) {
    Optional<Duration> timeout = job.plan().workflow().stallTimeout();
    if (timeout.isEmpty() || found) {
      return;
    }
    if (hindered || changes != step.changes() || job.roster().anyQuiet()) {
      changes = step.changes();
      sign();
    } else if (job.now() - lastSignAt >= timeout.get().toMillis()) {
      found = true;
      String message =
          "no rank has printed anything for stallTimeout (" + Words.duration(timeout.get()) + ")";
      job.books().warn("Stalled", message + "; they stand here:");
      job.inquiries()
          .stacks(
              step,
              backtraces -> {
                StackGroup.of(backtraces)
                    .forEach(group -> group.lines().forEach(job.outside()::say));
                whenStalled.accept(new Outcome(Workflow.STALLED, "Stalled", message));
              });
    }
  }
}
