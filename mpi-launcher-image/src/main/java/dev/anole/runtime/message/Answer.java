package dev.anole.runtime.message;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.model.WorldId;
import java.util.List;

/** The coordinator's answer to a {@link Request}. */
public sealed interface Answer {
  record Done() implements Answer {}

  record Data(Bytes data) implements Answer {}

  record Found(List<Publication> names) implements Answer {}

  record Spawned(WorldId world) implements Answer {}

  record Denied(Reason reason) implements Answer {}

  /** Why a request cannot be met. */
  enum Reason {
    NOT_FOUND,
    DUPLICATE,
    NO_ROOM,
    TIMED_OUT,
    CANNOT_START,
    PEER_LOST
  }
}
