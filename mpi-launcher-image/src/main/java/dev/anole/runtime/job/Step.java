package dev.anole.runtime.job;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.Tolerance;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** One run of an MPI program: its first world, all that it spawns, and the services they use. */
final class Step {
  /** What a step leaves to the job's policy. */
  interface Policy {
    /** A rank has been killed by a signal. It is still counted as alive. */
    void killed(Rank rank, ExitStatus status);

    /** The program has failed, unless a lost worker turns out to be the cause. */
    void faulted(Outcome fault);

    /** As {@link #faulted}, but MPI libraries also abort because a peer has failed. */
    void aborted(Outcome fault);

    /** The program cannot be started, or not as the job asks. No loss explains that. */
    void cannotRun(Outcome problem);

    /** A rank has ended well. */
    void finished();

    /** A spawn's children are connected to their parents, and none of them has died. */
    void spawnCompleted(World children);
  }

  private final Policy policy;
  private final Context job;
  private final Worlds worlds;
  private final Handshakes handshakes;
  private final Collectives collectives;
  private final Directory directory;
  private final Spawner spawner;
  private final World first;
  private boolean anyFinished;

  private Step(Context job, Worlds worlds, Policy policy) {
    this.job = job;
    this.policy = policy;
    this.worlds = worlds;
    handshakes = new Handshakes(job.chronicle(), worlds, policy::spawnCompleted);
    collectives = new Collectives(worlds, handshakes, job);
    directory = new Directory(job.chronicle(), worlds, handshakes);
    spawner = new Spawner(job, worlds, handshakes);
    first = worlds.first();
  }

  /** Goes on with the step in the chronicle. */
  static Step recall(Context job, IntFunction<Worker> hosts, Policy policy) {
    WorldId any = job.chronicle().all(Fact.Launched.class).values().iterator().next().world().id();
    Worlds worlds = new Worlds(job, any.attempt(), any.step());
    worlds.recall(hosts);
    Step step = new Step(job, worlds, policy);
    step.spawner.recall();
    step.recordMembers();
    step.anyFinished = !job.chronicle().all(Fact.Finished.class).isEmpty();
    return step;
  }

  /** Launches the first world. */
  static Step launch(Context job, int number, Placement.Layout layout, Policy policy) {
    Worlds worlds = new Worlds(job, job.books().attempt(), number);
    worlds.launch(layout.apps(), layout.workers(), Optional.empty());
    Step step = new Step(job, worlds, policy);
    step.recordMembers();
    return step;
  }

  /** Events about ranks that are unknown, dead, or not the sender's own are stale or false. */
  void handle(Worker from, Event event) {
    switch (event) {
      case Event.Ask(long id, Request request) -> ask(from, id, request);
      case Event.Started(WorldId world) -> started(from, world);
      case Event.StartFailed failure -> startFailed(from, failure);
      case Event.Initialized(RankId id, Tolerance tolerance) ->
          own(from, id).ifPresent(rank -> initialized(rank, tolerance));
      case Event.Finalized(RankId id) ->
          own(from, id).ifPresent(rank -> rank.progress = Rank.Progress.FINALIZED);
      case Event.Address(RankId id, Bytes data) ->
          own(from, id).ifPresent(rank -> rank.address = data);
      case Event.Noticed(RankId id, RankId dead) -> {
        Rank peer = worlds.find(dead);
        if (peer != null && own(from, id).isPresent()) {
          peer.missed = true;
        }
      }
      case Event.Aborted(RankId id, int code) ->
          own(from, id).ifPresent(rank -> aborted(rank, code));
      case Event.Exited(RankId id, ExitStatus status) ->
          own(from, id).ifPresent(rank -> exited(rank, status));
      default -> {}
    }
  }

  /** Looks again at all that waits, so that a death needs no path through each kind of request. */
  void settle() {
    long ended;
    do {
      ended = worlds.endedCount();
      spawner.settle();
      collectives.settle();
      directory.settle(job.now());
    } while (ended != worlds.endedCount());
    worlds.forgetOldWorlds(handshakes::cancel);
    worlds.recordFinishedOnIdleHosts();
  }

  /** Counts from 1 within a script; a job without one has only the first. */
  int number() {
    return first.id().step();
  }

  List<Timeline.Seat> firstSeats() {
    return first.seats();
  }

  /** Where rank 0, which reads standard input, was started. */
  Worker firstWorker() {
    return first.ranks.getFirst().worker;
  }

  Optional<Rank> find(RankId id) {
    return Optional.ofNullable(worlds.find(id));
  }

  List<Rank> living() {
    return worlds.alive();
  }

  /** Grows whenever a process starts or ends. */
  long changes() {
    return worlds.launchedCount() + worlds.endedCount();
  }

  List<Rank> ranksOn(Worker worker) {
    return worlds.alive().stream().filter(rank -> rank.worker.equals(worker)).toList();
  }

  void workerLeft(Worker worker) {
    worlds.recordFinishedOn(worker);
    recordMembers();
  }

  /** Spares the next coordinator the wait for workers that are long gone. */
  private void recordMembers() {
    job.chronicle().all(Fact.Members.class).keySet().forEach(job.chronicle()::retract);
    List<Integer> members =
        job.roster().all().stream()
            .filter(worker -> worker.standing != Worker.Standing.LEAVING || worker.busySlots > 0)
            .map(worker -> worker.number)
            .toList();
    job.chronicle().add(new Fact.Members(members, job.books().nextWorker()));
  }

  /** Whether a rank knew of the latest loss before it entered MPI_Finalize. */
  boolean lossWasHeard() {
    return first.wiredUp && worlds.latestDeaths().stream().anyMatch(rank -> rank.missed);
  }

  boolean hasLostRanks() {
    return !worlds.latestDeaths().isEmpty();
  }

  boolean isConnecting() {
    return handshakes.anyUnderWay();
  }

  void mourn(List<Rank> lost) {

    worlds.mourn(lost);
    directory.withdrawNamesOf(lost);
  }

  /** Whether a survivor is between MPI_Init and MPI_Finalize, where it can act on a loss. */
  boolean hasListener() {
    return first.wiredUp
        && worlds.alive().stream()
            .anyMatch(
                rank -> rank.progress == Rank.Progress.INITIALIZED && !collectives.holds(rank));
  }

  /** Whether the first world has exchanged addresses in {@code MPI_Init}. */
  boolean isWiredUp() {
    return first.wiredUp;
  }

  boolean usesMpi() {
    return first.ranks.stream().anyMatch(rank -> rank.progress != Rank.Progress.NOT_INITIALIZED);
  }

  boolean isWaitingForWorkers() {
    return spawner.isWaitingForWorkers();
  }

  int launchedWorlds() {
    return worlds.launchedCount();
  }

  boolean isOver() {
    return worlds.aliveCount() == 0;
  }

  boolean anyFinished() {
    return anyFinished;
  }

  private Optional<Rank> own(Worker from, RankId id) {
    return Optional.ofNullable(worlds.find(id))
        .filter(rank -> rank.isAlive() && rank.worker.equals(from));
  }

  private void ask(Worker from, long id, Request request) {
    long now = job.now();
    switch (request) {
      case Request.Collective collective ->
          collectives.arrive(new Asked<>(job.chronicle(), from, id, collective, now));
      case Request.AddressOf address ->
          directory.findAddress(new Asked<>(job.chronicle(), from, id, address, now));
      case Request.Lookup lookup ->
          directory.lookUp(new Asked<>(job.chronicle(), from, id, lookup, now));
      case Request.Publish publish ->
          new Asked<>(job.chronicle(), from, id, publish, now).answer(directory.publish(publish));
      case Request.Unpublish names ->
          new Asked<>(job.chronicle(), from, id, names, now).answer(directory.unpublish(names));
      case Request.Spawn spawn ->
          spawner.request(new Asked<>(job.chronicle(), from, id, spawn, now));
    }
  }

  private void started(Worker from, WorldId id) {
    World world = worlds.find(id);
    if (world != null) {
      for (int rank : world.map.ranksOn(from.number)) {
        own(from, new RankId(id, rank)).ifPresent(own -> own.life = Rank.Life.RUNNING);
      }
    }
  }

  private void startFailed(Worker from, Event.StartFailed failure) {
    World world = worlds.find(failure.world());
    String why = "on " + from + ", " + failure.why();
    if (first.equals(world)) {
      policy.cannotRun(new Outcome(failureCode(failure.exitCode()), "StartFailed", why));
    } else if (world != null) {
      spawner.startFailed(world, why);
    }
  }

  private void initialized(Rank rank, Tolerance tolerance) {
    if (tolerance != Tolerance.ASSUMED && job.plan().recovery() == Recovery.SPAWN) {
      String why = "recovery: Spawn needs Open MPI 5 with ULFM, but " + rank + tolerance.lack();
      policy.cannotRun(new Outcome(Outcome.GENERAL_FAILURE, "RecoveryUnsupported", why));
    }
    rank.progress = Rank.Progress.INITIALIZED;
    checkForDeserter(rank);
  }

  private void aborted(Rank rank, int code) {
    policy.aborted(
        new Outcome(failureCode(code), "Aborted", rank + " aborted the job with code " + code));
  }

  private void exited(Rank rank, ExitStatus status) {
    if (status.signalled()) {
      policy.killed(rank, status);
    } else if (status.code() != 0) {
      fail(rank, status);
    } else if (rank.progress == Rank.Progress.INITIALIZED) {
      worlds.end(rank, Rank.Life.DEAD);
      policy.faulted(programError(rank + " exited without calling MPI_Finalize"));
    } else {
      worlds.end(rank, Rank.Life.FINISHED);
      anyFinished = true;
      policy.finished();
      checkForDeserter(rank);
    }
  }

  /** Takes the rank's end as the program's own error. */
  void fail(Rank rank, ExitStatus status) {
    worlds.end(rank, Rank.Life.DEAD);
    policy.faulted(faultOf(rank, status));
  }

  static Outcome faultOf(Rank rank, ExitStatus status) {
    String message = rank + " " + status;
    return status.outOfMemory()
        ? Outcome.outOfMemory(message)
        : new Outcome(failureCode(status.shellCode()), "ProgramFailed", message);
  }

  private void checkForDeserter(Rank peer) {
    worlds
        .get(peer.id.world())
        .deserter()
        .map(
            rank ->
                programError(rank + " exited without calling MPI_Init, while others wait for it"))
        .ifPresent(policy::faulted);
  }

  private static Outcome programError(String message) {
    return new Outcome(Outcome.GENERAL_FAILURE, "ProgramFailed", message);
  }

  /** An exit code has eight bits, and those of a failure must not all be zero. */
  private static int failureCode(int code) {
    return (code & 0xff) == 0 ? Outcome.GENERAL_FAILURE : code & 0xff;
  }
}
