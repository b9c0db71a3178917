package dev.anole.runtime.job;

import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Warning;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.message.Tolerance;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.worker.Session;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A coordinator with a clock that tests turn, and agents that tests speak for. */
final class Stage implements Surroundings {
  static final WorldId FIRST = new WorldId(1, 1, 1);
  static final WorldId SECOND = new WorldId(1, 1, 2);
  static final String PORT = "parent.0:77";

  Coordinator coordinator;
  final Map<Integer, List<ToAgent>> frames = new TreeMap<>();
  final List<String> log = new ArrayList<>();

  /** Workers that neither ping nor answer. */
  final Set<Integer> silent = new HashSet<>();

  /** Workers that the coordinator's frames do not reach. */
  final Set<Integer> deaf = new HashSet<>();

  final Set<Integer> paused = new HashSet<>();
  final List<Chore.Fetch> toStore = new ArrayList<>();
  boolean sealed;
  ToManager.Report report;
  boolean managerAnswers = true;
  Integer exitCode;

  private final Map<Integer, Session> agents = new TreeMap<>();
  private final JobPlan plan;
  private int epoch = 1;
  private final Deque<Runnable> reactions = new ArrayDeque<>();
  private long now;
  private long requests;

  private Stage(JobPlan plan) {
    this.plan = plan;
    coordinator =
        new Coordinator(
            epoch,
            new FromManager.Assignment(plan, Ledger.opening(plan), plan.firstGrants()),
            this);
    settle();
  }

  static JobPlan plan(Recovery recovery, int workers, int maxWorkers, int spares) {
    return plan(recovery, workers, maxWorkers, spares, Limits.DEFAULT);
  }

  static Limits limits(int failureLimit, List<Integer> restartOn, Warning warning) {
    Limits usual = Limits.DEFAULT;
    return new Limits(
        usual.workerLease(),
        usual.spawnTimeout(),
        usual.recoveryTimeout(),
        failureLimit,
        restartOn,
        Optional.ofNullable(warning));
  }

  static JobPlan plan(Recovery recovery, int workers, int maxWorkers, int spares, Limits limits) {
    Pool pool = new Pool("pool", List.of("program"), workers, 1, maxWorkers, spares, true);
    return JobPlan.of("job", List.of(pool), null, recovery, limits);
  }

  static Stage gathering(JobPlan plan) {
    return new Stage(plan);
  }

  /** A job with one rank per worker, all past MPI_Init. */
  static Stage running(Recovery recovery, int workers, int maxWorkers, int spares) {
    return running(plan(recovery, workers, maxWorkers, spares));
  }

  static Stage running(JobPlan plan) {
    Stage stage = gathering(plan);
    stage.workers().forEach(stage::join);
    for (int rank = 0; rank < plan.ranks(); rank++) {
      stage.tell(rank, new Event.Initialized(new RankId(FIRST, rank), Tolerance.ASSUMED));
      stage.fence(rank);
    }
    return stage;
  }

  /** Starts the next epoch, with no agent connected yet. */
  void replaceCoordinator(Ledger stored, List<Grant> held) {
    agents.values().forEach(Session::hangUp);
    reactions.clear();
    frames.clear();
    coordinator = new Coordinator(++epoch, new FromManager.Assignment(plan, stored, held), this);
    settle();
  }

  void replaceCoordinator() {
    replaceCoordinator(report.ledger(), report.workers());
  }

  void join(int worker) {
    Session agent =
        agents.computeIfAbsent(worker, _ -> new Session(worker, "", 0, new Routine(worker)));
    coordinator.fromAgent(worker, agent.hello(now));
    settle();
  }

  void tell(int worker, Event event) {
    tellInTheSameBatch(worker, event);
    settle();
  }

  void tellInTheSameBatch(int worker, Event event) {
    agents.get(worker).tell(event);
  }

  long ask(int worker, Request request) {
    tell(worker, new Event.Ask(++requests, request));
    return requests;
  }

  long fence(int worker) {
    return ask(
        worker,
        new Request.Collective(
            Request.Collective.Kind.FENCE,
            List.of(new RankId(FIRST, RankId.ALL)),
            Bytes.of("w" + worker)));
  }

  long spawn(int parent, int size) {
    App app = new App(List.of("program"), List.of("OMPI_PARENT_PORT=" + PORT), List.of(), "", size);
    return ask(parent, new Request.Spawn(new RankId(FIRST, parent), List.of(app)));
  }

  void notice(int rank, int dead) {
    tell(rank, new Event.Noticed(new RankId(FIRST, rank), new RankId(FIRST, dead)));
  }

  void exitRank(int rank, int code) {
    tell(rank, new Event.Finalized(new RankId(FIRST, rank)));
    tell(rank, new Event.Exited(new RankId(FIRST, rank), new ExitStatus(code, 0)));
  }

  void gone(int worker, FromManager.Fate fate) {
    coordinator.fromManager(new FromManager.WorkerGone(worker, fate, "a cause"));
    settle();
  }

  void commit() {
    coordinator.fromManager(new FromManager.Committed(report.sequence()));
    settle();
  }

  void kill(int worker) {
    silent.add(worker);
    coordinator.agentDied(worker);
    settle();
  }

  void pass(Duration time) {
    for (long end = now + time.toMillis(); now < end; settle()) {
      now += 500;
      agents.forEach(
          (worker, agent) -> {
            if (!silent.contains(worker)) {
              agent.ping(now);
            }
          });
    }
  }

  /** The coordinator itself stands still, as under a long pause. */
  void freeze(Duration time) {
    now += time.toMillis();
    settle();
  }

  <T extends Order> List<T> orders(int worker, Class<T> kind) {
    return frames.getOrDefault(worker, List.of()).stream()
        .flatMap(
            frame -> frame instanceof ToAgent.Tell tell ? Stream.of(tell.order()) : Stream.empty())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  Optional<Answer> answer(int worker, long request) {
    return facts(worker, Fact.Answered.class).stream()
        .filter(answered -> answered.requestsOf(worker).contains(request))
        .map(Fact.Answered::answer)
        .findFirst();
  }

  /** What the current coordinator has had the worker learn. */
  <T extends Fact> List<T> facts(int worker, Class<T> kind) {
    return orders(worker, Order.Learn.class).stream()
        .flatMap(news -> news.added().stream())
        .map(Fact.Numbered::fact)
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  List<Integer> workers() {
    return report.workers().stream().map(Grant::number).toList();
  }

  Optional<String> endReason() {
    return report.ledger().outcome().map(Ledger.Outcome::reason);
  }

  void settle() {
    do {
      for (int batch = reactions.size(); batch > 0; batch--) {
        reactions.remove().run();
      }
      coordinator.settle();
    } while (!reactions.isEmpty());
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void send(int worker, ToAgent frame) {
    frames.computeIfAbsent(worker, _ -> new ArrayList<>()).add(frame);
    Session agent = agents.get(worker);
    if (deaf.contains(worker)) {
      return;
    }
    switch (frame) {
      case ToAgent.Welcome welcome ->
          agent.welcomed(
              welcome, sent -> reactions.add(() -> coordinator.fromAgent(worker, sent)), now);
      case ToAgent.Tell tell -> agent.hear(tell);
      case ToAgent.Pong pong -> agent.renewed(pong.received(), pong.renewal(), now);
      case ToAgent.Dismissed _ -> Optional.ofNullable(agent).ifPresent(Session::hangUp);
    }
  }

  /** Gives the answers that need no rank. */
  private final class Routine implements Session.Receiver {
    private final int worker;

    Routine(int worker) {
      this.worker = worker;
    }

    @Override
    public void admitted(JobPlan admittedTo, Pool pool) {}

    @Override
    public void ordered(Order order) {
      if (silent.contains(worker)) {
        return;
      }
      switch (order) {
        case Order.Learn news ->
            news.added()
                .forEach(
                    added -> {
                      if (added.fact() instanceof Fact.Launched launched) {
                        tellInTheSameBatch(worker, new Event.Started(launched.world().id()));
                      }
                    });
        case Order.RollCall(int number) -> tellInTheSameBatch(worker, new Event.Present(number));
        case Order.StopRanks(long version) ->
            tellInTheSameBatch(worker, new Event.RanksStopped(version));
        case Order.Leave _ -> tellInTheSameBatch(worker, new Event.Farewell());
        default -> {}
      }
    }

    @Override
    public void leaseChanged(boolean valid) {
      if (valid) {
        paused.remove(worker);
      } else {
        paused.add(worker);
      }
    }
  }

  @Override
  public void report(ToManager.Report latest) {
    report = latest;
    if (managerAnswers) {
      reactions.add(() -> coordinator.fromManager(new FromManager.Committed(latest.sequence())));
    }
  }

  @Override
  public void print(int worker, RankName author, Event.Output output) {
    log.add(output.text().text());
  }

  @Override
  public void tellStore(Chore.Fetch order) {
    toStore.add(order);
  }

  @Override
  public void sealLog() {
    sealed = true;
  }

  @Override
  public void say(String line) {
    log.add(line);
  }

  @Override
  public void exit(int code) {
    exitCode = code;
  }
}
