package dev.anole.runtime.job;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The worlds of one step, and which of their ranks live. */
final class Worlds {
  /** Peers may still ask for a finished world's addresses as they disconnect from it. */
  private static final long REMEMBER_MILLIS = 30_000;

  private final Context job;
  private final int attempt;
  private final int step;
  private final Map<WorldId, World> worlds = new LinkedHashMap<>();
  private final Deque<World> finished = new ArrayDeque<>();
  private int launched;
  private int aliveCount;
  private long endedCount;

  Worlds(Context job, int attempt, int step) {
    this.job = job;
    this.attempt = attempt;
    this.step = step;
  }

  World launch(List<App> apps, List<Worker> placement) {
    World world = new World(new WorldId(attempt, step, ++launched), apps, placement);
    worlds.put(world.id(), world);
    aliveCount += placement.size();
    for (Worker worker : placement) {
      worker.busySlots++;
      if (!worker.hasWorked && job.books().countIfReplacement()) {
        job.books().announce("WorkerReplaced", worker.name + " takes the place of a lost worker");
      }
      worker.hasWorked = true;
    }
    job.roster().broadcast(new Order.StartWorld(world.map));
    return world;
  }

  void introduceTo(Worker newcomer) {
    worlds.values().forEach(world -> newcomer.order(new Order.StartWorld(world.map)));
  }

  @Nullable World find(WorldId id) {
    return worlds.get(id);
  }

  @Nullable Rank find(RankId id) {
    World world = worlds.get(id.world());
    return world == null || id.rank() < 0 || id.rank() >= world.ranks.size()
        ? null
        : world.ranks.get(id.rank());
  }

  boolean isAlive(RankId id) {
    Rank rank = find(id);
    return rank != null && rank.isAlive();
  }

  /** The ranks that a list of names and wildcards stands for, less any forgotten ones. */
  Set<Rank> expand(List<RankId> names) {
    Set<Rank> ranks = new HashSet<>();
    for (RankId name : names) {
      World world = worlds.get(name.world());
      Rank rank = find(name);
      if (rank != null) {
        ranks.add(rank);
      } else if (world != null && name.rank() == RankId.ALL) {
        ranks.addAll(world.ranks);
      }
    }
    return ranks;
  }

  List<Rank> alive() {
    return worlds.values().stream()
        .flatMap(world -> world.ranks.stream())
        .filter(Rank::isAlive)
        .toList();
  }

  int aliveCount() {
    return aliveCount;
  }

  int launchedCount() {
    return launched;
  }

  /** Grows whenever a rank ends, so that what waits on ranks knows when to look again. */
  long endedCount() {
    return endedCount;
  }

  void end(Rank rank, Rank.Life how) {
    World world = requireNonNull(worlds.get(rank.id.world()));
    rank.life = how;
    aliveCount--;
    endedCount++;
    rank.worker.busySlots--;
    rank.worker.idleSince = job.now();
    world.lastDeathAt = job.now();
    // A world with dead ranks stays: old communicators keep naming them.
    if (--world.aliveCount == 0 && !world.has(Rank.Life.DEAD)) {
      finished.add(world);
    }
  }

  /** Declares ranks dead, and has the survivors told if the job's policy is to tell them. */
  void mourn(List<Rank> ranks) {
    List<RankId> ids = new ArrayList<>();
    for (Rank rank : ranks) {
      end(rank, Rank.Life.DEAD);
      ids.add(rank.id);
    }
    if (job.plan().recovery() == Recovery.SPAWN && !ids.isEmpty()) {
      job.roster().broadcast(new Order.RanksLost(ids));
    }
  }

  /** Kills what is left of a world that can never get through {@code MPI_Init}. */
  void abandon(World world) {
    if (world.aliveCount > 0) {
      job.roster().broadcast(new Order.KillWorld(world.id()));
      mourn(world.ranks.stream().filter(Rank::isAlive).toList());
    }
  }

  /** Kills and forgets a world that no running rank has heard of. */
  void discard(World world) {
    job.roster().broadcast(new Order.KillWorld(world.id()));
    for (Rank rank : world.ranks) {
      if (rank.isAlive()) {
        end(rank, Rank.Life.DEAD);
      }
    }
    forget(world);
  }

  void forgetOldWorlds() {
    while (!finished.isEmpty() && job.now() - finished.getFirst().lastDeathAt >= REMEMBER_MILLIS) {
      forget(finished.remove());
    }
  }

  private void forget(World world) {
    worlds.remove(world.id());
    job.roster().broadcast(new Order.ForgetWorld(world.id()));
  }
}
