package dev.anole.runtime.worker;

import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import java.util.Optional;
import java.util.function.Predicate;

/** All that {@link Duties} can do to its worker. */
public interface Host {
  /** Milliseconds, on a clock that never jumps. */
  long now();

  void tell(Event event);

  /** Makes the world known, starts its ranks on this worker, and tells how that went. */
  void start(WorldMap world);

  /** Frees what a world holds, once its ranks here are dead. */
  void forget(WorldId world);

  /** The ends of ranks that are killed or terminated are not told to the coordinator. */
  void kill(Predicate<RankId> chosen);

  /** Asks every rank to end. */
  void terminateAll();

  /** Sends every rank the named signal. */
  void warn(String signal);

  /** A rank that can still act on a loss: it has entered MPI_Init, and not MPI_Finalize. */
  Optional<RankId> listener();

  void announceDeath(RankId rank);

  /** Does nothing if the request has been answered or dropped. */
  void answer(long request, Answer answer);

  void dropRequests();

  void outputWritten(Order.OutputWritten written);

  void attend(Chore chore);

  /** Kills a running hook or script for good, and does not tell of its end. */
  void stopErrand();

  /** Begins the last saving of output files. Returns whether it is over, for better or worse. */
  boolean saveOutput();

  /** Sends all remaining output without waiting for the coordinator to keep up. */
  void drainOutput();

  boolean anyRankRuns();

  /**
   * Kills what ended ranks have left. Returns whether no process is left and all output is sent.
   */
  boolean sweep();
}
