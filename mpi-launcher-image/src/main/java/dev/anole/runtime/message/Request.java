package dev.anole.runtime.message;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import java.time.Duration;
import java.util.List;

/** What ranks ask of the whole job, whichever protocol they speak to their agent. */
public sealed interface Request {

  /** Sent once per worker, when all its members have arrived. Answered with {@code Data}. */
  record Collective(Kind kind, List<RankId> members, Bytes data) implements Request {
    /** A fence gathers every worker's data; the other two only wait. */
    public enum Kind {
      FENCE,
      CONNECT,
      DISCONNECT
    }
  }

  /** Asks for the addresses that a rank has announced. Answered with {@code Data}. */
  record AddressOf(RankId owner) implements Request {}

  /** Makes names known to the whole step. */
  record Publish(List<Publication> names, boolean readOnce) implements Request {}

  /**
   * Answered with {@code Found}.
   *
   * @param patience how long to wait for keys that are not there yet
   */
  record Lookup(RankId asker, List<String> keys, Duration patience) implements Request {}

  /** With no keys, withdraws all that the rank has published. */
  record Unpublish(RankId publisher, List<String> keys) implements Request {}

  /** Answered with {@code Spawned} once the processes have been started. */
  record Spawn(RankId parent, List<App> apps) implements Request {}
}
