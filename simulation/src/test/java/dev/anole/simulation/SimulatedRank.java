package dev.anole.simulation;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.Request.Collective;
import dev.anole.runtime.message.Tolerance;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One process of the program, alone on its worker. It asks of its agent what Open MPI would, and
 * its peers hear of it only through Anole.
 */
final class SimulatedRank {
  private static final int STEP_MILLIS = 1000;
  private static final int PEER_FAILED = 14;
  private static final int SIGKILL = 9;

  /** How far it came. */
  enum Stage {
    JOINING,
    COMPUTING,
    FINALIZING,
    FINISHED
  }

  final SimulatedAgent agent;
  final RankId id;
  final WorldMap world;
  final int attempt;
  boolean announcedDead;

  Stage stage = Stage.JOINING;
  boolean alive = true;

  /** The deaths that it has been told of while it could still act. */
  final Set<RankId> mourned = new HashSet<>();

  private final Schedule run;
  private final Scenario manners;
  private final Clock clock;
  private int stepsLeft;
  private int ranksToSpawn;
  private int spawns;
  private boolean spawning;
  private boolean connecting;
  private boolean hung;
  private boolean stopping;

  SimulatedRank(SimulatedAgent agent, WorldMap world, RankId id) {
    this.agent = agent;
    this.world = world;
    this.id = id;
    attempt = agent.attempt;
    run = agent.run;
    manners = run.scenario;
    clock = agent.clock;
    stepsLeft = id.world().isFirst() ? manners.steps() : 2;
    act(clock.between(5, 100), this::init);
  }

  boolean isBeforeFinalize() {
    return stage == Stage.JOINING || stage == Stage.COMPUTING;
  }

  boolean isExecuting() {
    return alive && !agent.paused && !agent.isFrozen();
  }

  /** It is gone, and its agent does not report that. */
  void vanish() {
    if (alive) {
      alive = false;
      agent.ranks.remove(this);
      agent.post(() -> {});
      run.referee.peersOf(this).forEach(SimulatedRank::connectionReset);
    }
  }

  void terminate() {
    stopping = true;
    if (agent.paused || clock.chance(70)) {
      vanish();
    }
  }

  void kill() {
    exit(new ExitStatus(0, SIGKILL));
  }

  void warn() {
    if (manners.stopsWhenWarned()) {
      act(
          clock.between(1, 3000),
          () -> {
            agent.tell(new Event.Finalized(id));
            exit(new ExitStatus(0, 0));
          });
    }
  }

  void hearOfDeath(RankId dead) {
    if (!isBeforeFinalize() || !mourned.add(dead) || !dead.world().isFirst()) {
      return;
    }
    switch (manners.healer()) {
      case ABORTS -> act(1, () -> abort(PEER_FAILED));
      case SHRINKS -> {}
      case SPAWNS, SPAWNS_BUT_HANGS -> {
        hung |=
            connecting
                && mourned.size() > 1
                && manners.healer() == Scenario.Healer.SPAWNS_BUT_HANGS;
        if (run.referee.peersOf(this).stream()
                .noneMatch(peer -> peer.id.world().isFirst() && peer.id.rank() < id.rank())
            && id.world().isFirst()) {
          ranksToSpawn++;
          act(clock.between(1, 50), this::spawnIfDue);
        }
      }
    }
  }

  /** Without ULFM, Open MPI may crash over a dead peer long before Anole knows of it. */
  private void connectionReset() {
    if (run.plan.recovery() != Recovery.SPAWN && stage == Stage.COMPUTING && clock.chance(30)) {
      act(clock.between(0, 5), () -> abort(PEER_FAILED));
    }
  }

  private void init() {
    agent.tell(new Event.Initialized(id, Tolerance.ASSUMED));
    agent.tell(new Event.Address(id, Bytes.of("address")));
    fence(id.world().isFirst() ? this::compute : this::meetParent);
  }

  private void compute() {
    stage = Stage.COMPUTING;
    if (id.world().isFirst() && id.rank() == 0 && stepsLeft == manners.steps() - 1) {
      if (id.world().attempt() <= manners.errors()) {
        run.referee.programErred();
        abort(Scenario.ERROR);
        return;
      }
      ranksToSpawn += manners.grows() ? 1 : 0;
    }
    spawnIfDue();
    if (stepsLeft-- > 0 || spawning || run.referee.waitsForAPeer(this)) {
      act(STEP_MILLIS, this::compute);
    } else {
      stage = Stage.FINALIZING;
      fence(this::finish);
    }
  }

  private void finish() {
    stage = Stage.FINISHED;
    agent.print(id);
    agent.tell(new Event.Finalized(id));
    exit(new ExitStatus(0, 0));
  }

  private void spawnIfDue() {
    if (spawning || ranksToSpawn == 0 || stage != Stage.COMPUTING) {
      return;
    }
    spawning = true;
    String port = "p" + id.world().attempt() + "." + id.rank() + ":" + ++spawns;
    App app =
        new App(List.of("p"), List.of("OMPI_PARENT_PORT=" + port), List.of(), "", ranksToSpawn);
    ranksToSpawn = 0;
    Runnable done =
        () -> {
          spawning = false;
          connecting = false;
          spawnIfDue();
        };
    ask(
        new Request.Spawn(id, List.of(app)),
        answer -> {
          if (answer instanceof Answer.Spawned(WorldId children)) {
            connecting = true;
            String members = id.world().namespace() + "." + id.rank();
            trade(
                port + ":accept",
                members,
                port + ":connect",
                () ->
                    ask(
                        connect(id, children),
                        _ ->
                            trade(
                                port + ":activate:parent",
                                "1",
                                port + ":activate:child",
                                done,
                                done)),
                done);
          } else {
            done.run();
          }
        });
  }

  private void meetParent() {
    String port = world.apps().getFirst().environment().getFirst().replaceFirst(".*=", "");
    int parentRank = Integer.parseInt(port.replaceFirst(".*\\.(\\d+):.*", "$1"));
    Request connect =
        connect(new RankId(new WorldId(id.world().attempt(), 1, 1), parentRank), id.world());
    Runnable fail = () -> act(5000, () -> abort(PEER_FAILED));
    if (id.rank() == 0) {
      trade(
          port + ":connect",
          "children",
          port + ":accept",
          () ->
              ask(
                  connect,
                  _ ->
                      trade(
                          port + ":activate:child",
                          "1",
                          port + ":activate:parent",
                          this::compute,
                          fail)),
          fail);
    } else {
      ask(
          connect,
          answer -> (answer instanceof Answer.Denied ? fail : (Runnable) this::compute).run());
    }
  }

  private static Request connect(RankId parent, WorldId children) {
    return new Collective(
        Collective.Kind.CONNECT, List.of(parent, new RankId(children, RankId.ALL)), Bytes.EMPTY);
  }

  /** Publishes one key, and waits for the other side's. */
  private void trade(String own, String value, String wanted, Runnable then, Runnable otherwise) {
    Publication name = new Publication(id, own, Bytes.of(value), false);
    ask(
        new Request.Publish(List.of(name), true),
        _ ->
            ask(
                new Request.Lookup(id, List.of(wanted), Duration.ofDays(1)),
                answer -> (answer instanceof Answer.Found ? then : otherwise).run()));
  }

  private void fence(Runnable then) {
    List<RankId> all = List.of(new RankId(id.world(), RankId.ALL));
    ask(
        new Collective(Collective.Kind.FENCE, all, Bytes.of(stage.name() + " ")),
        answer -> {
          String gathered = ((Answer.Data) answer).data().text();
          Referee.require(
              gathered.replace(stage.name() + " ", "").isEmpty(),
              id + " left a fence that mixes rounds: " + gathered);
          then.run();
        });
  }

  private void ask(Request request, Consumer<Answer> then) {
    agent.ask(request, answer -> act(clock.between(0, 10), () -> then.accept(answer)));
  }

  private void abort(int code) {

    if (clock.chance(50)) {
      exit(new ExitStatus(code, 0));
    } else {
      hung = true;
      agent.tell(new Event.Aborted(id, code));
    }
  }

  private void exit(ExitStatus status) {
    if (alive) {
      boolean reported = !stopping;
      agent.post(
          () -> {
            if (reported) {
              agent.tell(new Event.Exited(id, status));
            }
          });
      if (status.shellCode() == 0) {
        alive = false;
        agent.ranks.remove(this);
      } else {
        vanish();
      }
    }
  }

  private void act(long delay, Runnable action) {
    agent.after(
        delay,
        () -> {
          if (alive && !hung && agent.paused) {
            act(STEP_MILLIS / 2, action);
          } else if (alive && !hung) {
            action.run();
          }
        });
  }
}
