package dev.anole.runtime.model;

import java.util.List;

/**
 * A world's programs, and where each of its ranks runs.
 *
 * @param hosts the workers that have a rank of it, in the order of their lowest rank
 */
public record WorldMap(WorldId id, List<App> apps, List<Host> hosts) {

  /** A worker and its ranks, in ascending order. */
  public record Host(int worker, String name, List<Integer> ranks) {}

  public int size() {
    int size = 0;
    for (App app : apps) {
      size += app.size();
    }
    return size;
  }

  public List<Integer> ranksOn(int worker) {
    for (Host host : hosts) {
      if (host.worker() == worker) {
        return host.ranks();
      }
    }
    return List.of();
  }

  /** The place in {@link #apps} of the program that a rank runs. */
  public int appOf(int rank) {
    int app = 0;
    for (int end = apps.getFirst().size(); rank >= end; end += apps.get(app).size()) {
      app++;
    }
    return app;
  }
}
