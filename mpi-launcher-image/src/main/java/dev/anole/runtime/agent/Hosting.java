package dev.anole.runtime.agent;

import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.Inlet;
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
import java.util.function.IntSupplier;

/** Starts and ends worlds on this worker. For the agent's main thread alone. */
final class Hosting {
  private static final int CANNOT_EXECUTE = 126;
  private static final int NOT_FOUND = 127;

  private final int worker;
  private final PmixServer pmix;
  private final Ranks ranks;
  private final Scratch scratch;
  private final RankServices services;
  private final StandardInput input;
  private final Set<WorldId> known = new HashSet<>();

  /** Worlds whose folder is still in use, or that are to be forgotten once their ranks are dead. */
  private final Set<WorldId> occupied = new HashSet<>();

  private final Set<WorldId> unwanted = new HashSet<>();

  Hosting(
      int worker,
      PmixServer pmix,
      Ranks ranks,
      Scratch scratch,
      RankServices services,
      StandardInput input) {
    this.input = input;
    this.services = services;
    this.worker = worker;
    this.pmix = pmix;
    this.ranks = ranks;
    this.scratch = scratch;
  }

  /**
   * What a job's ranks start with.
   *
   * @param directory their working directory, if it is not the agent's
   * @param stepInput opens the standard input of a script's running step
   */
  record Setting(
      String jobUid,
      JobPlan plan,
      RankEnvironment environments,
      Optional<Path> directory,
      IntSupplier stepInput) {}

  /** As a shell has it for a program that cannot be started. */
  static int exitCodeFor(IOException problem) {
    return problem instanceof Launch.Failure failure && failure.notFound()
        ? NOT_FOUND
        : CANNOT_EXECUTE;
  }

  /** Returns what to tell the coordinator, if the world has ranks here. */
  Optional<Event> start(WorldMap world, Setting setting) {
    Path folder = scratch.of(world.id());
    pmix.register(world, setting.plan(), folder);
    known.add(world.id());
    List<Integer> local = world.ranksOn(worker);
    if (local.isEmpty()) {
      return Optional.empty();
    }
    occupied.add(world.id());
    try {
      Files.createDirectories(folder);
      KeyValueSpace keys = new KeyValueSpace(setting.jobUid(), world, worker, services);
      for (int rank : local) {
        startRank(
            new RankId(world.id(), rank),
            world,
            setting,
            setting.environments().of(world, rank, local, folder),
            keys);
      }
      return Optional.of(new Event.Started(world.id()));
    } catch (Launch.Failure e) {
      return Optional.of(
          new Event.StartFailed(world.id(), exitCodeFor(e), String.valueOf(e.getMessage())));
    } catch (IOException e) {
      return Optional.of(
          new Event.StartFailed(world.id(), CANNOT_EXECUTE, "cannot start ranks: " + e));
    }
  }

  /** A rank is offered both PMIx and PMI-1, and its MPI library takes the one that it speaks. */
  private void startRank(
      RankId id, WorldMap world, Setting setting, Environment environment, KeyValueSpace keys)
      throws IOException {
    JobPlan plan = setting.plan();
    App app = world.apps().get(world.appOf(id.rank()));
    LineSocket socket = new LineSocket();
    Conversation pmi1 =
        new Conversation(
            id,
            world,
            Math.max(plan.universeSize(), world.size()),
            keys,
            services,
            socket::send,
            () -> ranks.halt(id));
    environment.setAll(pmix.admit(id));
    environment.setAll(pmi1.settings(socket.otherEnd()));
    // Open MPI writes to dead peers' sockets, and SIGPIPE would kill the survivors.
    boolean ignoreSigpipe = plan.recovery() == Recovery.SPAWN;
    boolean reads = id.world().isFirst() && id.rank() == 0;
    String directory = app.directory();
    if (setting.directory().isPresent() && !directory.startsWith("/")) {
      directory = setting.directory().get() + (directory.isEmpty() ? "" : "/" + directory);
      environment.set("PWD", directory);
    }
    try {
      ranks.start(
          id,
          new Launch(
              app.command(),
              environment,
              directory,
              reads ? openInput(id, setting) : Inlet.EMPTY,
              socket.otherEnd(),
              ignoreSigpipe),
          () -> reads && input.isTyped());
    } finally {
      socket.closeOtherEnd();
      Daemons.start("pmi1", () -> socket.serve(pmi1::hear));
    }
  }

  private int openInput(RankId reader, Setting setting) throws IOException {
    Workflow workflow = setting.plan().workflow();
    if (workflow.script().isPresent()) {
      return setting.stepInput().getAsInt();
    }
    return workflow.attended() ? input.open(reader.world().attempt()) : Inlet.EMPTY;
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
