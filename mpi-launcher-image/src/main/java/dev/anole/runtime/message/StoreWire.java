package dev.anole.runtime.message;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.link.Wire;
import java.time.Duration;

/** The links that a store opens to its coordinator. */
public final class StoreWire {
  public static final Wire<ToStore, FromStore> STORE =
      Wire.of(ToStore.class, FromStore.class, 1 << 20);

  /** How long a job waits for its store to come back at the end, and for an upload to move. */
  public static final Duration PATIENCE = Duration.ofMinutes(10);

  /** After this much silence, either end gives the link up. */
  public static final Duration LONGEST_SILENCE = Door.PULSE.multipliedBy(3);

  private StoreWire() {}

  /** What a store says. */
  public sealed interface FromStore {
    /**
     * Sent on each change, and as a pulse.
     *
     * @param idle how long it is since a byte of an upload came, or since the store started
     */
    record Status(Holdings holdings, Duration idle) implements FromStore {}

    /** Opens a link of its own, on which the store then reads the log as a door's visitor does. */
    record WantsLog() implements FromStore {}
  }

  /** What a store is told. */
  public sealed interface ToStore {
    record Alive() implements ToStore {}

    record Get(Chore.Fetch fetch) implements ToStore {}
  }
}
