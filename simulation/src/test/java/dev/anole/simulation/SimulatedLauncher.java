package dev.anole.simulation;

import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.ToManager;
import dev.anole.runtime.job.Coordinator;
import dev.anole.runtime.job.Surroundings;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.ToAgent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A launcher's edges, around the real {@link Coordinator}. */
final class SimulatedLauncher extends Container implements Surroundings {
  private final int epoch = Integer.parseInt(variable(RuntimeEnvironment.EPOCH).orElseThrow());
  private final Map<Integer, Line> agents = new HashMap<>();
  private final List<Runnable> inbox = new ArrayList<>();
  private Coordinator coordinator;
  private Line manager;
  private boolean settling;
  ToManager.Report report;

  SimulatedLauncher(Schedule run, Kubernetes.Sandbox sandbox) {
    super(run, sandbox);
    long pulse = FrontDesk.pulse(run.plan.limits()).toMillis();
    after(clock.between(50, 400), this::dialManager);
    every(pulse, () -> toManager(new ToManager.KeepAlive()));
    every(run.plan.limits().workerLease().toMillis() / 10, () -> post(() -> {}));
  }

  @Override
  void terminate() {
    exit(143);
  }

  private void dialManager() {
    Line.dial(
        this,
        run.operator,
        line -> {
          manager = line;
          line.giveUpAfter(Math.max(3000, 2 * FrontDesk.pulse(run.plan.limits()).toMillis()));
          line.onEnd = this::dialManager;
          line.onFrame = frame -> fromManager((FromManager) frame);
          line.send(new ToManager.Register(epoch, new Endpoint(sandbox.name(), 1)));
          if (report != null) {
            line.send(report);
          }
        },
        this::dialManager);
  }

  private void fromManager(FromManager message) {
    if (!(message instanceof FromManager.Alive || message instanceof FromManager.Committed)) {
      clock.trace(this, message);
    }
    if (coordinator != null) {
      post(() -> coordinator.fromManager(message));
    } else if (message instanceof FromManager.Assignment assignment) {
      coordinator = new Coordinator(epoch, assignment, this);
      coordinator.settle();
    } else if (message instanceof FromManager.Refused) {
      exit(1);
    }
  }

  @Override
  void accept(Line line) {
    line.onFrame =
        first -> {
          int worker = ((FromAgent.Hello) first).worker();
          post(
              () -> {
                Optional.ofNullable(agents.put(worker, line)).ifPresent(Line::close);
                coordinator.fromAgent(worker, (FromAgent) first);
              });
          line.onFrame =
              frame ->
                  post(
                      () -> {
                        if (line.equals(agents.get(worker))) {
                          coordinator.fromAgent(worker, (FromAgent) frame);
                        }
                      });
          line.onEnd =
              () ->
                  post(
                      () -> {
                        if (agents.remove(worker, line)) {
                          probe(worker, line.far.owner);
                        }
                      });
        };
  }

  private void probe(int worker, Actor agent) {
    if (agents.containsKey(worker) || !coordinator.holds(worker)) {
      return;
    }
    if (!agent.alive && node.reaches(agent.node)) {
      coordinator.agentDied(worker);
    } else {
      after(500, () -> post(() -> probe(worker, agent)));
    }
  }

  /** Work comes in batches of any size. */
  private void post(Runnable work) {
    inbox.add(work);
    if (!settling && coordinator != null) {
      settling = true;
      after(
          clock.between(0, 1),
          () -> {
            settling = false;
            List<Runnable> batch = List.copyOf(inbox);
            inbox.clear();
            batch.forEach(Runnable::run);
            coordinator.settle();
          });
    }
  }

  private void toManager(ToManager message) {
    if (manager != null) {
      manager.send(message);
    }
  }

  @Override
  public long now() {
    return clock.now();
  }

  @Override
  public void send(int worker, ToAgent frame) {
    Line line = agents.get(worker);
    if (line != null) {
      line.send(run.tampering.apply(frame));
    }
    if (frame instanceof ToAgent.Tell) {
      run.faults.orderSent();
    }
  }

  @Override
  public void report(ToManager.Report latest) {
    report = latest;
    toManager(latest);
  }

  @Override
  public void print(int worker, RankName author, Event.Output output) {
    run.referee.printed(output.rank());
    after(
        1,
        () ->
            post(
                () ->
                    coordinator.outputWritten(
                        worker, new Order.OutputWritten(false, output.number()))));
  }

  @Override
  public void tellStore(Chore.Fetch order) {
    throw new AssertionError("a job without files has no store");
  }

  @Override
  public void sealLog() {}

  @Override
  public void say(String line) {
    clock.trace(this, "says: " + line);
  }
}
