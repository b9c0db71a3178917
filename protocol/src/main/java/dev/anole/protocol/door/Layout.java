package dev.anole.protocol.door;

import java.util.List;

/**
 * A running job's workers, in the order of their numbers.
 *
 * @param activity what the job is at, such as "running the pre hook"
 */
public record Layout(String activity, List<Worker> workers) {
  /**
   * One worker.
   *
   * @param state "starting", "fetching files", "ready", "spare" or "leaving"
   * @param ranks those that run there now
   */
  public record Worker(String name, String node, String state, List<RankName> ranks) {}
}
