package dev.anole.runtime.message;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Workflow;
import java.util.Optional;

/**
 * How far a job has come with what surrounds its program. The coordinator sends each version to
 * every agent before anything that follows from it, so the latest among the agents explains all
 * that any of them has done. Unlike facts, it outlasts a restart.
 *
 * @param version grows, also from one epoch to the next; 0 if nothing has been decided
 * @param base the bundle that the program starts from: the sandbox, or what the pre hook made of it
 * @param stock what the workers' folders are to hold
 * @param principal the worker that runs hooks and the script, and that saves the output files which
 *     all workers share; or -1
 * @param verdict that of the script's latest finished step
 * @param outcome the program's, once the post hook is due
 */
public record Progress(
    long version,
    Stage stage,
    String base,
    Stock stock,
    int principal,
    Optional<Errand> errand,
    Optional<Verdict> verdict,
    Optional<Outcome> outcome) {
  /** The pre hook, the program or script, and the post hook. */
  public enum Stage {
    PREPARING,
    RUNNING,
    CLOSING
  }

  /** How a step ended. */
  public record Verdict(int step, Outcome outcome) {}

  public static Progress opening(Workflow workflow) {
    return new Progress(
        0,
        workflow.pre().isPresent() ? Stage.PREPARING : Stage.RUNNING,
        Stock.INPUT,
        new Stock(Stock.INPUT, 0),
        -1,
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  public Progress withVersion(long next) {
    return new Progress(next, stage, base, stock, principal, errand, verdict, outcome);
  }

  /** The start of a stage, with no errand yet. */
  public Progress entering(Stage next, String nextBase, Stock nextStock, Optional<Outcome> end) {
    return new Progress(
        version, next, nextBase, nextStock, principal, Optional.empty(), Optional.empty(), end);
  }

  public Progress withOutcome(Outcome end) {
    return new Progress(version, stage, base, stock, principal, errand, verdict, Optional.of(end));
  }

  public Progress withPrincipal(int worker, Optional<Errand> itsErrand) {
    return new Progress(version, stage, base, stock, worker, itsErrand, verdict, outcome);
  }

  public Progress withStep(Stock nextStock, Optional<Verdict> latest) {
    return new Progress(version, stage, base, nextStock, principal, errand, latest, outcome);
  }

  public int finishedSteps() {
    return verdict.map(Verdict::step).orElse(0);
  }
}
