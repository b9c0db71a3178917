package dev.anole.simulation;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.worker.Duties;
import dev.anole.runtime.worker.Host;
import dev.anole.runtime.worker.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** An agent's edges, around the real {@link Session} and {@link Duties}. */
final class SimulatedAgent extends Container implements Host, Session.Receiver {
  final int worker = Integer.parseInt(variable(RuntimeEnvironment.WORKER).orElseThrow());
  final List<SimulatedRank> ranks = new ArrayList<>();
  int attempt;
  boolean paused;
  Actor coordinator;

  /** Agents' clocks have nothing in common with the coordinator's. */
  private final long clockOffset = clock.between(0, 1_000_000);

  private final Session session = new Session(worker, node.name, 0, this);
  private final Duties duties = new Duties(worker, this);
  private final Map<Long, Consumer<Answer>> unanswered = new HashMap<>();
  private final Deque<Runnable> inbox = new ArrayDeque<>();
  private Optional<Endpoint> address =
      variable(RuntimeEnvironment.COORDINATOR).map(Endpoint::parse);
  private boolean admitted;
  private long requests;
  private long outputs;
  private long alarm;

  SimulatedAgent(Schedule run, Kubernetes.Sandbox sandbox) {
    super(run, sandbox);
    after(clock.between(50, 300), address.isPresent() ? this::dialCoordinator : this::locate);
  }

  @Override
  void accept(Line line) {
    throw new AssertionError("nobody dials an agent");
  }

  @Override
  void terminate() {
    post(duties::evicted);
  }

  @Override
  void die() {
    super.die();
    List.copyOf(ranks).forEach(SimulatedRank::vanish);
  }

  /** The node has thawed, and the heartbeat is overdue. */
  void thawed() {
    if (admitted && alive) {
      session.ping(now());
    }
  }

  private void dialCoordinator() {
    Actor target = run.cluster.sandboxes.get(address.orElseThrow().host()).container;
    Line.dial(
        this,
        target,
        line -> {
          line.giveUpAfter(Math.max(2000, run.plan.limits().workerLease().toMillis() / 2));
          line.onEnd = this::locate;
          line.onFrame = frame -> hear(line, (ToAgent) frame);
          line.send(session.hello(now()));
        },
        this::locate);
  }

  private void locate() {
    Runnable tryTheOldAddress =
        () -> after(100, address.isPresent() ? this::dialCoordinator : this::locate);
    Line.dial(
        this,
        run.operator,
        line -> {
          line.giveUpAfter(FrontDesk.PATIENCE.toMillis());
          line.onEnd = tryTheOldAddress;
          line.onFrame =
              frame -> {
                line.close();
                if (frame instanceof FromManager.Located(Endpoint found)) {
                  address = Optional.of(found);
                  dialCoordinator();
                } else {
                  post(duties::dismissed);
                }
              };
          line.send(new ToManager.Locate(worker, address));
        },
        tryTheOldAddress);
  }

  private void hear(Line line, ToAgent frame) {
    switch (frame) {
      case ToAgent.Welcome welcome -> {
        if (session.welcomed(welcome, line::send, now())) {
          coordinator = line.far.owner;
          line.onEnd =
              () -> {
                session.hangUp();
                dialCoordinator();
              };
        } else {
          line.fail();
        }
      }
      case ToAgent.Tell tell -> session.hear(tell);
      case ToAgent.Pong pong -> session.renewed(pong.received(), pong.renewal(), now());
      case ToAgent.Dismissed() -> {
        line.onFrame = _ -> {};
        line.onEnd = () -> {};
        post(duties::dismissed);
      }
    }
  }

  /** The main thread lags behind the connection's. */
  void post(Runnable work) {
    inbox.add(work);
    after(
        clock.between(0, 3),
        () -> {
          inbox.remove().run();
          duties.settle();
          if (duties.isGone()) {
            exit(0);
          } else if (duties.nextAlarm() != Long.MAX_VALUE && duties.nextAlarm() != alarm) {
            alarm = duties.nextAlarm();
            after(alarm - now(), () -> post(() -> {}));
          }
        });
  }

  void ask(Request request, Consumer<Answer> whenAnswered) {
    unanswered.put(++requests, whenAnswered);
    tell(new Event.Ask(requests, request));
  }

  void print(RankId rank) {
    tell(new Event.Output(++outputs, rank, false, Bytes.of("result\n")));
  }

  @Override
  public void admitted(JobPlan plan, Pool pool) {
    admitted = true;
    every(Session.pingInterval(plan).toMillis(), () -> session.ping(now()));
    post(() -> duties.admitted(plan));
  }

  @Override
  public void ordered(Order order) {
    clock.trace(this, order);

    post(() -> duties.obey(order));
  }

  @Override
  public void leaseChanged(boolean valid) {
    clock.trace(this, valid ? "resumes" : "pauses");
    paused = !valid;
    run.referee.checkRanks();
  }

  @Override
  public long now() {
    return clock.now() + clockOffset;
  }

  @Override
  public void tell(Event event) {
    clock.trace(this, event);
    session.tell(event);
  }

  @Override
  public void start(WorldMap world) {
    if (world.id().isFirst()) {
      attempt = run.referee.attemptThatBeginsWith(world);
    }
    for (int rank : world.ranksOn(worker)) {
      ranks.add(run.referee.started(new SimulatedRank(this, world, new RankId(world.id(), rank))));
      tell(new Event.Started(world.id()));
    }
  }

  @Override
  public void forget(WorldId world) {}

  @Override
  public void kill(Predicate<RankId> chosen) {
    ranks.stream().filter(rank -> chosen.test(rank.id)).toList().forEach(SimulatedRank::vanish);
  }

  @Override
  public void terminateAll() {
    List.copyOf(ranks).forEach(SimulatedRank::terminate);
  }

  @Override
  public void warn(String signal) {
    List.copyOf(ranks).forEach(SimulatedRank::warn);
  }

  @Override
  public Optional<RankId> listener() {
    return ranks.stream().filter(SimulatedRank::isBeforeFinalize).map(rank -> rank.id).findFirst();
  }

  @Override
  public void announceDeath(RankId dead) {
    run.referee.announced(attempt, dead);
    List.copyOf(ranks).forEach(rank -> rank.hearOfDeath(dead));
  }

  @Override
  public void answer(long request, Answer answer) {
    Optional.ofNullable(unanswered.remove(request)).ifPresent(waiter -> waiter.accept(answer));
  }

  @Override
  public void dropRequests() {
    unanswered.clear();
  }

  @Override
  public void outputWritten(Order.OutputWritten written) {}

  @Override
  public void attend(Chore chore) {
    throw new AssertionError("a job without files has no chores");
  }

  @Override
  public void stopErrand() {}

  @Override
  public boolean saveOutput() {
    return true;
  }

  @Override
  public void drainOutput() {}

  @Override
  public boolean anyRankRuns() {
    return !ranks.isEmpty();
  }

  @Override
  public boolean sweep() {
    return ranks.isEmpty();
  }
}
