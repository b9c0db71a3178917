package dev.anole.runtime.message;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Something that a coordinator has decided about the running attempt. Agents act on facts, and keep
 * them for the next coordinator.
 */
public sealed interface Fact {
  /** Numbers grow, also from one epoch to the next. */
  record Numbered(long number, Fact fact) {}

  /** Names an {@link Event.Ask}. */
  record Ticket(int worker, long request) {}

  /**
   * The spawn that asked for a world.
   *
   * @param standsFor the lost ranks of the first world whose places its ranks take; or empty
   */
  record Origin(Ticket ticket, RankId parent, List<Integer> standsFor) {}

  /**
   * Every worker must know a world to talk to it, and its hosts start their ranks. When this is
   * retracted, they kill what is left of the world and forget it.
   */
  record Launched(WorldMap world, Optional<Origin> origin) implements Fact {}

  /** No other worker numbered below {@code nextWorker} can have a rank, now or later. */
  record Members(List<Integer> workers, int nextWorker) implements Fact {}

  /** How many worlds there have been, forgotten ones included. */
  record WorldCount(int count) implements Fact {}

  /** The world's ranks have exchanged addresses. */
  record WiredUp(WorldId world) implements Fact {}

  /** Whoever still runs one of these kills it. Under {@code Spawn} the other ranks are told. */
  record Dead(List<RankId> ranks) implements Fact {}

  /** These ended well, on a worker that is gone or idle, and may not be there to say so. */
  record Finished(List<RankId> ranks) implements Fact {}

  record Published(Publication name, boolean readOnce) implements Fact {}

  /** How far the parents and children of a spawn have come in finding each other. */
  record Handshake(
      WorldId children,
      List<RankId> parents,
      Optional<Publication> lastFromParents,
      int finalLookups)
      implements Fact {}

  /** It stands until all who asked have it. */
  record Answered(List<Ticket> askers, Answer answer) implements Fact {
    public List<Long> requestsOf(int worker) {
      List<Long> requests = new ArrayList<>();
      for (Ticket asker : askers) {
        if (asker.worker() == worker) {
          requests.add(asker.request());
        }
      }
      return requests;
    }
  }

  /** The job is over. Agents stay until that is stored, so that it is not run again. */
  record Ended(Outcome outcome) implements Fact {}

  /** Every rank gets the job's warning signal. */
  record Warned() implements Fact {}

  /**
   * Under {@code Spawn}: ranks are lost, and the program has not replaced them yet.
   *
   * @param crash what fails the job if the repair does, since a crash is the program's own error
   * @param broken whether a further loss has hit it, after which Open MPI can hang
   * @param delivered whether every worker is known to have heard of the latest loss
   */
  record Repair(Optional<Outcome> crash, int worldsAtFirstLoss, boolean broken, boolean delivered)
      implements Fact {}
}
