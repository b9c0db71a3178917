package dev.anole.runtime.job;

import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.model.App;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Serves spawns in the order of their asking: from free slots, else spares, else new workers. */
final class Spawner {
  /** Children that have just disconnected hold their slots until they have exited. */
  static final Duration WAIT_FOR_EXITS = Duration.ofSeconds(3);

  private static final class Pending {
    final Asked<Request.Spawn> asked;
    final Rank parent;
    final long size;
    boolean rollCalled;
    boolean announced;

    Pending(Asked<Request.Spawn> asked, Rank parent) {
      this.asked = asked;
      this.parent = parent;
      size = asked.request().apps().stream().mapToLong(App::size).sum();
    }

    @Override
    public String toString() {
      return "a spawn of " + Words.count(size, "rank") + " by " + parent.id;
    }
  }

  private final Context job;
  private final Worlds worlds;
  private final Handshakes handshakes;
  private final List<Pending> waiting = new ArrayList<>();
  private final Map<World, Pending> starting = new LinkedHashMap<>();

  /** Slots, by pool, that spawns earlier in the queue are waiting for. */
  private final Map<String, Integer> spokenFor = new HashMap<>();

  Spawner(Context job, Worlds worlds, Handshakes handshakes) {
    this.job = job;
    this.worlds = worlds;
    this.handshakes = handshakes;
  }

  /** Takes up the spawns that an earlier coordinator has launched. To answer twice does no harm. */
  void recall() {
    for (Fact.Launched launched : job.chronicle().all(Fact.Launched.class).values()) {
      launched
          .origin()
          .ifPresent(
              origin -> {
                Rank parent = worlds.find(origin.parent());
                if (parent != null) {
                  Request.Spawn request = new Request.Spawn(parent.id, launched.world().apps());
                  Asked<Request.Spawn> asked =
                      new Asked<>(
                          job.chronicle(),
                          parent.worker,
                          origin.ticket().request(),
                          request,
                          job.now());
                  starting.put(worlds.get(launched.world().id()), new Pending(asked, parent));
                }
              });
    }
  }

  void request(Asked<Request.Spawn> asked) {
    Rank parent = worlds.find(asked.request().parent());
    if (parent != null && parent.worker.equals(asked.from())) {
      waiting.add(new Pending(asked, parent));
    }
  }

  boolean isWaitingForWorkers() {
    return !waiting.isEmpty();
  }

  void startFailed(World world, String why) {
    Pending spawn = starting.remove(world);
    if (spawn != null) {
      handshakes.cancel(world);
      worlds.discard(world);
      refuse(spawn, Answer.Reason.CANNOT_START, why);
    }
  }

  void settle() {
    spokenFor.clear();
    waiting.removeIf(this::serve);
    // If a child is lost before it starts, the handshake tells the parents, who can try again.
    starting.entrySet().removeIf(entry -> answerIfStarted(entry.getKey(), entry.getValue()));
  }

  private static boolean answerIfStarted(World world, Pending spawn) {
    boolean started = !world.has(Rank.Life.STARTING);
    if (started) {
      spawn.asked.answer(new Answer.Spawned(world.id()));
    }
    return started;
  }

  /** Returns whether the spawn has been launched or refused. */
  private boolean serve(Pending spawn) {
    if (!spawn.parent.isAlive()) {
      spawn.asked.deny(Answer.Reason.PEER_LOST);
      return true;
    }
    Pool pool = spawn.parent.worker.pool;
    if (spawn.size == 0) {
      return refuse(spawn, Answer.Reason.CANNOT_START, "it asks for no processes");
    }
    if (spawn.size >= (long) pool.maxWorkers() * pool.slots()) {
      return refuseForRoom(spawn, pool);
    }
    if (job.rollCall().isOpen()) {
      return false; // A repair must not begin while more losses may be about to show.
    }
    int needed = spokenFor.getOrDefault(pool.name(), 0) + (int) spawn.size;
    List<Worker> ready = job.roster().working(pool).stream().filter(Worker::isReady).toList();
    boolean fits = Placement.freeSlots(ready) >= needed;
    if (!spawn.rollCalled && (!fits || job.plan().recovery() == Recovery.SPAWN)) {
      // It may be answering a loss that is not known here yet. That would make room, and would
      // otherwise seem to have hit this spawn.
      spawn.rollCalled = true;
      job.rollCall().call();
      return false;
    }
    if (fits) {
      launch(spawn, Placement.emptiestFirst(ready, (int) spawn.size));
      return true;
    }
    return grow(spawn, pool, needed);
  }

  private boolean grow(Pending spawn, Pool pool, int needed) {
    List<Worker> working = job.roster().working(pool);
    int missing = Math.ceilDiv(needed - Placement.freeSlots(working), pool.slots());
    long waited = job.now() - spawn.asked.at();
    if (working.size() + missing > pool.maxWorkers()) {
      boolean exitsMayHelp = worlds.launchedCount() > 1 && waited < WAIT_FOR_EXITS.toMillis();
      return !exitsMayHelp && refuseForRoom(spawn, pool);
    }
    Duration timeout = job.plan().limits().spawnTimeout();
    // A replacement waits for capacity as long as it takes.
    if (waited >= timeout.toMillis() && !job.books().owesReplacement()) {
      String why = "no new worker came within spawnTimeout (" + Words.duration(timeout) + ")";
      return refuse(spawn, Answer.Reason.TIMED_OUT, why);
    }
    if (missing > 0) {
      job.roster().enlist(pool, missing);
      if (!spawn.announced) {
        job.books()
            .note(
                "WorkersRequested",
                spawn + " needs " + Words.count(missing, "more worker"),
                List.of());
      }
      spawn.announced = true;
      return serve(spawn); // A warm spare can take its ranks at once.
    }
    spokenFor.put(pool.name(), needed);
    return false;
  }

  private void launch(Pending spawn, List<Worker> placement) {
    World world =
        worlds.launch(
            spawn.asked.request().apps(),
            placement,
            Optional.of(
                new Fact.Origin(
                    spawn.asked.ticket(), spawn.parent.id, worlds.vacantPlaces(placement.size()))));
    handshakes.begin(spawn.parent, world);
    starting.put(world, spawn);
  }

  private boolean refuseForRoom(Pending spawn, Pool pool) {
    int inUse = job.roster().working(pool).stream().mapToInt(worker -> worker.busySlots).sum();
    String why =
        "maxWorkers ("
            + pool.maxWorkers()
            + ") allows "
            + Words.count((long) pool.maxWorkers() * pool.slots(), "slot")
            + ", with "
            + inUse
            + " in use";
    return refuse(spawn, Answer.Reason.NO_ROOM, why);
  }

  private boolean refuse(Pending spawn, Answer.Reason reason, String why) {
    job.books().warn("SpawnRefused", spawn + " failed: " + why);
    spawn.asked.deny(reason);
    return true;
  }
}
