package dev.anole.runtime.message;

import dev.anole.protocol.door.Backtrace;
import dev.anole.runtime.model.RankId;
import java.util.List;
import java.util.Optional;

/** An event about what surrounds the program. */
public sealed interface Tidings extends Event {
  /**
   * All that a coordinator needs to know of a worker's files and errand. Each replaces the last.
   *
   * @param folder what the job's folder was last made to hold
   * @param saveProblem why it has given up saving them, or empty
   */
  record Situation(
      Holdings holdings,
      Optional<Stock> folder,
      Optional<Errand.State> errand,
      Saving saving,
      String saveProblem)
      implements Tidings {}

  /** How a worker's output files stand with the store. */
  enum Saving {
    /** All that the store may lack is from processes that have not finished. */
    NOTHING_OWED,
    /** It may lack the files of a rank that has finished. */
    RESULTS_OWED,
    /** The worker is leaving, and the store has all its files. */
    ALL_SAVED
  }

  /** The latest that an earlier coordinator has sent. */
  record Recalled(Progress progress) implements Tidings {}

  /** Answers a {@link Chore.Print}; {@code written} is false if the caller had gone. */
  record Printed(int worker, long number, boolean written) implements Tidings {}

  record InputTaken(long id) implements Tidings {}

  /** The problem is empty if there is none. */
  record Answered(long inquiry, List<Trace> traces, String problem) implements Tidings {}

  /** A rank's stack, or why it has none. */
  record Trace(RankId rank, List<Backtrace.Frame> frames, String problem) {}
}
