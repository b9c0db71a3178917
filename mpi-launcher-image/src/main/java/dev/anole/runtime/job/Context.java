package dev.anole.runtime.job;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.plan.JobPlan;

/** The parts of a coordinator that last as long as it does, and that its other parts share. */
record Context(
    JobPlan plan,
    Books books,
    Chronicle chronicle,
    Roster roster,
    RollCall rollCall,
    FailureLimit failures,
    Journal journal,
    Inquiries inquiries,
    Surroundings outside) {
  static Context of(int epoch, FromManager.Assignment assignment, Surroundings outside) {
    JobPlan plan = assignment.plan();
    Books books = new Books(assignment.ledger(), outside);
    Chronicle chronicle = new Chronicle(epoch);
    Roster roster = new Roster(plan, assignment.workers(), books, chronicle, outside);
    FailureLimit failures = new FailureLimit(plan.limits().failureLimit(), books, outside);
    Journal journal = new Journal(epoch, plan.workflow(), roster);
    return new Context(
        plan,
        books,
        chronicle,
        roster,
        new RollCall(roster),
        failures,
        journal,
        new Inquiries(roster, journal, outside),
        outside);
  }

  long now() {
    return outside.now();
  }
}
