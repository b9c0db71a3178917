package dev.anole.runtime.job;

import dev.anole.runtime.message.Order;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Finds out whether every worker is still there. Ranks see a dead peer's connection reset before
 * the coordinator learns of the loss, so their crashes and spawns must wait for this to be judged.
 */
final class RollCall {
  private final Roster roster;
  private final Set<Worker> unanswered = new LinkedHashSet<>();
  private int number;
  private int sent;

  RollCall(Roster roster) {
    this.roster = roster;
  }

  /** Starts afresh: answers to an earlier call no longer count. */
  void call() {
    number++;
    unanswered.clear();
    for (Worker worker : roster.all()) {
      if (worker.standing != Worker.Standing.ORDERED && !worker.spare) {
        unanswered.add(worker);
      }
    }
  }

  void send() {
    if (sent != number) {
      sent = number;
      unanswered.forEach(worker -> worker.order(new Order.RollCall(number)));
    }
  }

  void answered(Worker worker, int call) {
    if (call == number && worker.isStaying()) {
      unanswered.remove(worker);
    }
  }

  void excuse(Worker gone) {
    unanswered.remove(gone);
  }

  boolean isOpen() {
    return !unanswered.isEmpty();
  }
}
