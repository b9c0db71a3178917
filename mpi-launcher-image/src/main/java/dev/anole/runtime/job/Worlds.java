package dev.anole.runtime.job;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.plan.Words;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The worlds of one step, and which of their ranks live. */
final class Worlds {
  /** Peers may still ask for a finished world's addresses as they disconnect from it. */
  private static final long REMEMBER_MILLIS = 30_000;

  private static final int MOST_RECORDED_SPAWNS = 30;

  private final Context job;
  private final int attempt;
  private final int step;
  private final Map<WorldId, World> worlds = new LinkedHashMap<>();
  private final Deque<World> finished = new ArrayDeque<>();
  private final Set<Worker> idleHosts = new LinkedHashSet<>();
  private int launched;
  private long countFact;
  private Collection<Rank> latestDeaths = List.of();
  private int aliveCount;
  private long endedCount;

  Worlds(Context job, int attempt, int step) {
    this.job = job;
    this.attempt = attempt;
    this.step = step;
  }

  /** Reads the chronicle. What the living ranks have done, their agents tell again. */
  void recall(IntFunction<Worker> hosts) {
    Chronicle chronicle = job.chronicle();
    chronicle
        .all(Fact.Launched.class)
        .forEach(
            (number, fact) ->
                enter(World.of(fact.world(), hosts), fact.origin()).facts.add(number));
    chronicle
        .all(Fact.WorldCount.class)
        .forEach(
            (number, fact) -> {
              countFact = number;
              launched = fact.count();
            });
    chronicle
        .all(Fact.WiredUp.class)
        .forEach(
            (number, fact) -> {
              World world = get(fact.world());
              world.wiredUp = true;
              world.facts.add(number);
            });
    chronicle
        .all(Fact.Dead.class)
        .values()
        .forEach(
            fact -> {
              latestDeaths = expand(fact.ranks());
              latestDeaths.forEach(rank -> end(rank, Rank.Life.DEAD));
            });
    chronicle
        .all(Fact.Finished.class)
        .forEach(
            (number, fact) -> {
              get(fact.ranks().getFirst().world()).facts.add(number);
              // A worker that is let go and then lost has been recorded twice.
              expand(fact.ranks()).stream()
                  .filter(Rank::isAlive)
                  .forEach(rank -> end(rank, Rank.Life.FINISHED));
            });
  }

  World launch(List<App> apps, List<Worker> placement, Optional<Fact.Origin> origin) {
    World world = enter(new World(new WorldId(attempt, step, ++launched), apps, placement), origin);
    for (Worker worker : placement) {
      worker.standIn = false;
      if (!worker.hasWorked && job.books().countIfReplacement()) {
        job.books()
            .announce(
                "WorkerReplaced",
                worker.name + " takes the place of a lost worker",
                List.of(worker.seat("")));
      }
      worker.hasWorked = true;
    }
    world.facts.add(job.chronicle().add(new Fact.Launched(world.map, origin)));
    countFact = job.chronicle().replace(countFact, new Fact.WorldCount(launched));
    if (origin.isPresent() && isOnTimeline(world)) {
      job.books()
          .record(
              "Spawned",
              origin.get().parent() + " spawned " + Words.count(placement.size(), "rank"),
              launched - 1,
              world.seats());
    }
    return world;
  }

  /** The places of the first world's lost ranks, if a spawn of this size fills them exactly. */
  List<Integer> vacantPlaces(int size) {
    if (latestDeaths.isEmpty()) {
      return List.of();
    }
    Set<Integer> vacant = new TreeSet<>();
    first().ranks.stream()
        .filter(rank -> rank.life == Rank.Life.DEAD)
        .forEach(rank -> vacant.add(rank.id.rank()));
    alive().forEach(rank -> vacant.remove(rank.standsFor));
    return vacant.size() == size ? List.copyOf(vacant) : List.of();
  }

  /** A program may spawn many thousand times, and each turn is a write to the job's status. */
  private static boolean isOnTimeline(World world) {
    return !world.id().isFirst() && world.id().number() - 1 <= MOST_RECORDED_SPAWNS;
  }

  private World enter(World world, Optional<Fact.Origin> origin) {
    List<Integer> places = origin.map(Fact.Origin::standsFor).orElse(List.of());
    for (int rank = 0; rank < places.size(); rank++) {
      world.ranks.get(rank).standsFor = places.get(rank);
    }
    worlds.put(world.id(), world);
    aliveCount += world.ranks.size();
    world.ranks.forEach(rank -> rank.worker.busySlots++);
    return world;
  }

  World first() {
    return get(new WorldId(attempt, step, 1));
  }

  /** For a world that cannot have been forgotten. */
  World get(WorldId id) {
    return requireNonNull(worlds.get(id));
  }

  void markWiredUp(World world) {
    if (!world.wiredUp) {
      world.wiredUp = true;
      world.facts.add(job.chronicle().add(new Fact.WiredUp(world.id())));
    }
  }

  /** Without this, the next coordinator would take the worker's finished ranks for lost. */
  void recordFinishedOn(Worker host) {
    idleHosts.remove(host);
    for (World world : worlds.values()) {
      List<RankId> ids =
          world.ranks.stream()
              .filter(rank -> rank.worker.equals(host) && rank.life == Rank.Life.FINISHED)
              .map(rank -> rank.id)
              .toList();
      if (!ids.isEmpty()) {
        world.facts.add(job.chronicle().add(new Fact.Finished(ids)));
      }
    }
  }

  /**
   * Records the finished ranks of workers that may soon be handed back. At that moment it would be
   * too late: the order to leave might be the last that anyone hears from this coordinator.
   */
  void recordFinishedOnIdleHosts() {
    for (Worker host : List.copyOf(idleHosts)) {
      if (host.busySlots > 0) {
        idleHosts.remove(host);
      } else if (job.now() - host.idleSince >= Roster.IDLE_LIMIT.toMillis() / 2) {
        recordFinishedOn(host);
      }
    }
  }

  /** The ranks that were last declared dead, together. */
  Collection<Rank> latestDeaths() {
    return latestDeaths;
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
    Set<Rank> ranks = new LinkedHashSet<>();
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
    World world = get(rank.id.world());
    rank.life = how;
    aliveCount--;
    endedCount++;
    rank.worker.busySlots--;
    rank.worker.idleSince = job.now();
    if (rank.worker.busySlots == 0) {
      idleHosts.add(rank.worker);
    }
    world.lastDeathAt = job.now();
    // A world with dead ranks stays: old communicators keep naming them.
    if (--world.aliveCount == 0 && !world.id().isFirst() && !world.has(Rank.Life.DEAD)) {
      finished.add(world);
      if (isOnTimeline(world)) {
        int spawn = world.id().number() - 1;
        job.books()
            .record(
                "SpawnEnded", "the ranks of spawn " + spawn + " have finished", spawn, List.of());
      }
    }
  }

  /** Declares ranks dead, which ends any that still run. */
  void mourn(List<Rank> ranks) {
    List<RankId> ids = new ArrayList<>();
    for (Rank rank : ranks) {
      end(rank, Rank.Life.DEAD);
      ids.add(rank.id);
    }
    if (!ids.isEmpty()) {
      latestDeaths = ranks;
      job.chronicle().add(new Fact.Dead(ids));
    }
  }

  /** Kills what is left of a world that can never get through {@code MPI_Init}. */
  void abandon(World world) {
    mourn(world.ranks.stream().filter(Rank::isAlive).toList());
  }

  /** Kills and forgets a world that no running rank has heard of. */
  void discard(World world) {

    for (Rank rank : world.ranks) {
      if (rank.isAlive()) {
        end(rank, Rank.Life.DEAD);
      }
    }
    forget(world);
  }

  void forgetOldWorlds(Consumer<World> beforehand) {
    while (!finished.isEmpty() && job.now() - finished.getFirst().lastDeathAt >= REMEMBER_MILLIS) {
      beforehand.accept(finished.getFirst());
      forget(finished.remove());
    }
  }

  private void forget(World world) {
    worlds.remove(world.id());
    world.facts.forEach(job.chronicle()::retract);
  }
}
