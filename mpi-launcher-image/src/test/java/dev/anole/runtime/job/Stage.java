package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A coordinator with a clock that tests turn, and agents that tests speak for. */
final class Stage implements Surroundings {
  static final WorldId FIRST = new WorldId(1, 1, 1);
  static final WorldId SECOND = new WorldId(1, 1, 2);
  static final String PORT = "parent.0:77";

  final Coordinator coordinator;
  final Map<Integer, List<ToAgent>> frames = new TreeMap<>();
  final List<String> log = new ArrayList<>();

  /** Workers that neither ping nor answer. */
  final Set<Integer> silent = new HashSet<>();

  ToManager.Report report;
  boolean managerAnswers = true;
  Integer exitCode;

  private final int epoch;
  private final Deque<Runnable> reactions = new ArrayDeque<>();
  private long now;
  private long requests;

  Stage(int epoch, FromManager.Assignment assignment) {
    this.epoch = epoch;
    coordinator = new Coordinator(epoch, assignment, this);
    settle();
  }

  static JobPlan plan(Recovery recovery, int workers, int maxWorkers, int spares) {
    Pool pool = new Pool("pool", List.of("program"), workers, 1, maxWorkers, spares, true);
    return JobPlan.of("job", List.of(pool), null, recovery, Limits.DEFAULT);
  }

  static Stage gathering(JobPlan plan) {
    return new Stage(1, new FromManager.Assignment(plan, Ledger.opening(plan), plan.firstGrants()));
  }

  /** A job with one rank per worker, all past MPI_Init. */
  static Stage running(Recovery recovery, int workers, int maxWorkers, int spares) {
    Stage stage = gathering(plan(recovery, workers, maxWorkers, spares));
    IntStream.range(0, workers + spares).forEach(stage::join);
    for (int rank = 0; rank < workers; rank++) {
      stage.tell(rank, new Event.Initialized(new RankId(FIRST, rank), true));
      stage.fence(rank);
    }
    return stage;
  }

  void join(int worker) {
    hello(worker, 0, 0);
  }

  void hello(int worker, int knownEpoch, long received) {
    coordinator.fromAgent(
        worker, new FromAgent.Hello(worker, 0, knownEpoch, knownEpoch == 0 ? 0 : 1, received, now));
    settle();
  }

  void tell(int worker, Event event) {
    coordinator.fromAgent(worker, new FromAgent.Tell(0, event));
    settle();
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
      for (int worker : List.copyOf(frames.keySet())) {
        if (!silent.contains(worker) && coordinator.holds(worker)) {
          coordinator.fromAgent(worker, new FromAgent.Ping(0, now));
        }
      }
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
    return orders(worker, Order.Reply.class).stream()
        .filter(reply -> reply.request() == request)
        .map(Order.Reply::answer)
        .findFirst();
  }

  List<Integer> workers() {
    return report.workers().stream().map(Grant::number).toList();
  }

  Optional<String> endReason() {
    return report.ledger().outcome().map(Ledger.Outcome::reason);
  }

  void settle() {
    for (coordinator.settle(); !reactions.isEmpty(); coordinator.settle()) {
      reactions.remove().run();
    }
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void send(int worker, ToAgent frame) {
    frames.computeIfAbsent(worker, _ -> new ArrayList<>()).add(frame);
    if (frame instanceof ToAgent.Welcome welcome) {
      assertThat(welcome.epoch()).isEqualTo(epoch);
    }
    if (frame instanceof ToAgent.Tell tell && !silent.contains(worker)) {
      routineAnswer(tell.order())
          .ifPresent(
              event ->
                  reactions.add(() -> coordinator.fromAgent(worker, new FromAgent.Tell(0, event))));
    }
  }

  private static Optional<Event> routineAnswer(Order order) {
    return Optional.ofNullable(
        switch (order) {
          case Order.StartWorld(WorldMap world) -> new Event.Started(world.id());
          case Order.RollCall(int number) -> new Event.Present(number);
          case Order.StopRanks() -> new Event.RanksStopped();
          case Order.Leave() -> new Event.Farewell();
          default -> null;
        });
  }

  @Override
  public void report(ToManager.Report latest) {
    report = latest;
    if (managerAnswers) {
      reactions.add(() -> coordinator.fromManager(new FromManager.Committed(latest.sequence())));
    }
  }

  @Override
  public void print(int worker, Event.Output output) {
    log.add(output.text().text());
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
