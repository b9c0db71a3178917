package dev.anole.runtime.model;

/** Names one process, or with {@link #ALL} every process of a world. */
public record RankId(WorldId world, int rank) {
  /** PMIx's wildcard rank. */
  public static final int ALL = -2;

  /** The author of what hooks and the job's script print. */
  public static final RankId ERRAND = new RankId(new WorldId(0, 0, 1), -1);

  public boolean isErrand() {
    return equals(ERRAND);
  }

  @Override
  public String toString() {
    return "rank " + rank + (world.isFirst() ? "" : " of spawn " + (world.number() - 1));
  }
}
