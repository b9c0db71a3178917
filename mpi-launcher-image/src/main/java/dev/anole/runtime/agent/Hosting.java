package dev.anole.runtime.agent;

import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.Launch;
import dev.anole.runtime.os.LineSocket;
import dev.anole.runtime.pmi1.Conversation;
import dev.anole.runtime.pmi1.KeyValueSpace;
import dev.anole.runtime.pmix.PmixServer;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Starts and ends worlds on this worker. For the agent's main thread alone. */
final class Hosting {
  private static final int CANNOT_EXECUTE = 126;
  private static final int NOT_FOUND = 127;

  private final int worker;
  private final PmixServer pmix;
  private final Ranks ranks;
  private final Scratch scratch;
  private final RankServices services;
  private final Set<WorldId> known = new HashSet<>();

  /** Worlds whose folder is still in use, or that are to be forgotten once their ranks are dead. */
  private final Set<WorldId> occupied = new HashSet<>();

  private final Set<WorldId> unwanted = new HashSet<>();

  Hosting(int worker, PmixServer pmix, Ranks ranks, Scratch scratch, RankServices services) {
    this.services = services;
    this.worker = worker;
    this.pmix = pmix;
    this.ranks = ranks;
    this.scratch = scratch;
  }

  /** Returns what to tell the coordinator, if the world has ranks here. */
  Optional<Event> start(WorldMap world, String jobUid, JobPlan plan, RankEnvironment environments) {
    Path folder = scratch.of(world.id());
    pmix.register(world, plan, folder);
    known.add(world.id());
    List<Integer> local = world.ranksOn(worker);
    if (local.isEmpty()) {
      return Optional.empty();
    }
    occupied.add(world.id());
    try {
      Files.createDirectories(folder);
      KeyValueSpace keys = new KeyValueSpace(jobUid, world, worker, services);
      for (int rank : local) {
        startRank(
            new RankId(world.id(), rank),
            world,
            plan,
            environments.of(world, rank, local, folder),
            keys);
      }
      return Optional.of(new Event.Started(world.id()));
    } catch (Launch.Failure e) {
      int code = e.notFound() ? NOT_FOUND : CANNOT_EXECUTE;
      return Optional.of(new Event.StartFailed(world.id(), code, String.valueOf(e.getMessage())));
    } catch (IOException e) {
      return Optional.of(
          new Event.StartFailed(world.id(), CANNOT_EXECUTE, "cannot start ranks: " + e));
    }
  }

  /** A rank is offered both PMIx and PMI-1, and its MPI library takes the one that it speaks. */
  private void startRank(
      RankId id, WorldMap world, JobPlan plan, Environment environment, KeyValueSpace keys)
      throws IOException {
    App app = world.apps().get(world.appOf(id.rank()));
    LineSocket socket = new LineSocket();
    Conversation pmi1 =
        new Conversation(
            id, world, plan.universeSize(), keys, services, socket::send, () -> ranks.halt(id));
    environment.setAll(pmix.admit(id));
    environment.setAll(pmi1.settings(socket.otherEnd()));
    // Open MPI writes to dead peers' sockets, and SIGPIPE would kill the survivors.
    boolean ignoreSigpipe = plan.recovery() == Recovery.SPAWN;
    try {
      ranks.start(
          id,
          new Launch(
              app.command(), environment, app.directory(), socket.otherEnd(), ignoreSigpipe));
    } finally {
      socket.closeOtherEnd();
      Daemons.start("pmi1", () -> socket.serve(pmi1::hear));
    }
  }

  void forget(WorldId world) {
    if (known.remove(world)) {
      unwanted.add(world);
    }
    tidy();
  }

  /** Frees what worlds held once their last rank here has ended. */
  void tidy() {
    for (WorldId world : List.copyOf(occupied)) {
      if (!ranks.anyRunning(rank -> rank.world().equals(world))) {
        occupied.remove(world);
        scratch.clear(world);
      }
    }
    for (WorldId world : List.copyOf(unwanted)) {
      if (!occupied.contains(world)) {
        unwanted.remove(world);
        pmix.forget(world);
      }
    }
  }
}
