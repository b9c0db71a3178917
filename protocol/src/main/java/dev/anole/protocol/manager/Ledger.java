package dev.anole.protocol.manager;

import dev.anole.protocol.plan.JobPlan;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What must outlast a coordinator. The resource manager stores it and hands it to the next one.
 *
 * @param attempt how many times the ranks have been started
 * @param firstWorker workers numbered below this were given back in a suspension
 * @param nextWorker every worker number below this has been asked for
 * @param replacements workers that took the place of a lost one
 * @param lostWorkers working (not spare) workers lost so far
 * @param failures failures in a row, which count toward the failure limit
 * @param losses the latest {@link #MOST_LOSSES} lost workers, oldest first
 * @param outcome set once the job has ended
 */
public record Ledger(
    Phase phase,
    int attempt,
    int firstWorker,
    int nextWorker,
    int replacements,
    int lostWorkers,
    int lostRanks,
    int failures,
    List<Loss> losses,
    Optional<String> firstFailure,
    Optional<Outcome> outcome,
    Timeline timeline,
    Stdin stdin) {

  public static final int MOST_LOSSES = 20;

  /** That of a job that has never asked for a worker. */
  public static final Ledger EMPTY =
      new Ledger(
          Phase.STARTING,
          0,
          0,
          0,
          0,
          0,
          0,
          0,
          List.of(),
          Optional.empty(),
          Optional.empty(),
          Timeline.EMPTY,
          Stdin.UNTOUCHED);

  /** Where a job stands, as its coordinator sees it. */
  public enum Phase {
    STARTING,
    RUNNING,
    RECOVERING,
    SUSPENDED,
    SUCCEEDED,
    FAILED
  }

  /**
   * A lost worker, and how many ranks went with it.
   *
   * @param node where it ran; empty if that is not known
   * @param silent whether it stopped answering or a user had it replaced, which casts doubt on its
   *     node
   */
  public record Loss(
      String worker, String node, String cause, boolean silent, int ranks, Instant time) {}

  /**
   * How a job ended.
   *
   * @param exitCode zero for success alone
   * @param reason one CamelCase word
   */
  public record Outcome(int exitCode, String reason, String message) {
    /** The exit code of a failure that is not the program's own. */
    public static final int GENERAL_FAILURE = 1;

    private static final String OUT_OF_MEMORY = "OutOfMemory";

    /** With the exit code of a process that SIGKILL has ended. */
    public static Outcome outOfMemory(String message) {
      return new Outcome(137, OUT_OF_MEMORY, message);
    }

    public boolean isOutOfMemory() {
      return reason.equals(OUT_OF_MEMORY);
    }

    public boolean succeeded() {
      return exitCode == 0;
    }
  }

  /** Whether any standard input has been passed to the program, and whether its end has. */
  public record Stdin(boolean begun, boolean ended) {
    public static final Stdin UNTOUCHED = new Stdin(false, false);
  }

  /** The ledger of a job that holds its first grants and has not run yet. */
  public static Ledger opening(JobPlan plan) {
    return EMPTY.withWorkers(0, plan.firstGrants().size());
  }

  public Ledger withPhase(Phase next) {
    return new Ledger(
        next,
        attempt,
        firstWorker,
        nextWorker,
        replacements,
        lostWorkers,
        lostRanks,
        failures,
        losses,
        firstFailure,
        outcome,
        timeline,
        stdin);
  }

  public Ledger withWorkers(int first, int next) {
    return new Ledger(
        phase,
        attempt,
        first,
        next,
        replacements,
        lostWorkers,
        lostRanks,
        failures,
        losses,
        firstFailure,
        outcome,
        timeline,
        stdin);
  }

  /** With other accounts of what happened, and the same counts. */
  public Ledger withAccounts(
      List<Loss> lost, Optional<String> first, Optional<Outcome> end, Timeline turns) {
    return new Ledger(
        phase,
        attempt,
        firstWorker,
        nextWorker,
        replacements,
        lostWorkers,
        lostRanks,
        failures,
        lost,
        first,
        end,
        turns,
        stdin);
  }

  public Ledger endedWith(Outcome end) {
    return withPhase(end.succeeded() ? Phase.SUCCEEDED : Phase.FAILED)
        .withAccounts(losses, firstFailure, Optional.of(end), timeline);
  }

  public int restarts() {
    return Math.max(0, attempt - 1);
  }
}
