package dev.anole.runtime.job;

import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.model.RankId;
import org.jspecify.annotations.Nullable;

/** The coordinator's record of one process. */
final class Rank {
  /** How far it has come in MPI. */
  enum Progress {
    NOT_INITIALIZED,
    INITIALIZED,
    FINALIZED
  }

  /** Whether it runs. A rank that has ended never changes again. */
  enum Life {
    STARTING,
    RUNNING,
    FINISHED,
    DEAD
  }

  final RankId id;
  final Worker worker;
  Progress progress = Progress.NOT_INITIALIZED;
  Life life = Life.STARTING;

  /** Whether a peer that could still act on it has taken this rank for dead. */
  boolean missed;

  /** The rank of the first world whose place it has, or {@link RankName#NOBODY}. */
  int standsFor = RankName.NOBODY;

  /** Kept here so that it can still be served after its owner has died. */
  @Nullable Bytes address;

  Rank(RankId id, Worker worker) {
    this.id = id;
    this.worker = worker;
  }

  static RankName nameOf(RankId id, int standsFor) {
    return new RankName(
        id.world().number() - 1, id.rank(), id.world().isFirst() ? id.rank() : standsFor);
  }

  RankName name() {
    return nameOf(id, standsFor);
  }

  boolean isAlive() {
    return life == Life.STARTING || life == Life.RUNNING;
  }

  @Override
  public String toString() {
    return id + " on " + worker;
  }
}
