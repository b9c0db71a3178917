package dev.anole.runtime.model;

/** Names one process, or with {@link #ALL} every process of a world. */
public record RankId(WorldId world, int rank) {
  /** PMIx's wildcard rank. */
  public static final int ALL = -2;

  @Override
  public String toString() {
    return "rank " + rank + (world.isFirst() ? "" : " of spawn " + (world.number() - 1));
  }
}
