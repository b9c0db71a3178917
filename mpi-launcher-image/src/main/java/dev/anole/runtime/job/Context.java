package dev.anole.runtime.job;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.plan.JobPlan;

/** The parts of a coordinator that last as long as it does, and that its other parts share. */
record Context(JobPlan plan, Books books, Roster roster, RollCall rollCall, Surroundings outside) {

  static Context of(FromManager.Assignment assignment, Surroundings outside) {
    Books books = new Books(assignment.ledger(), outside);
    Roster roster = new Roster(assignment.plan(), assignment.workers(), books, outside);
    return new Context(assignment.plan(), books, roster, new RollCall(roster), outside);
  }

  long now() {
    return outside.now();
  }
}
