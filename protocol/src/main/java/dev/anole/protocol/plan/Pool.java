package dev.anole.protocol.plan;

import java.util.List;

/**
 * One kind of worker.
 *
 * @param workers how many the job starts with
 * @param slots ranks per worker
 * @param maxWorkers how many may work at once; spares and lost workers do not count
 * @param sharedCpus whether ranks may have to share a core, and so must yield it while they wait
 */
public record Pool(
    String name,
    List<String> command,
    int workers,
    int slots,
    int maxWorkers,
    int spares,
    boolean sharedCpus) {

  /** The name of the only pool of a job that lists none. */
  public static final String DEFAULT_NAME = "default";

  public static final int MOST_WORKERS = 10_000;
  public static final int MOST_SLOTS = 1024;

  public Pool {
    command = List.copyOf(command);

    Require.between("workers", workers, 1, MOST_WORKERS);
    Require.between("slotsPerWorker", slots, 1, MOST_SLOTS);
    Require.between("maxWorkers", maxWorkers, workers, MOST_WORKERS);
    Require.between("spares", spares, 0, MOST_WORKERS);
  }
}
