package dev.anole.runtime.coordinator;

import dev.anole.protocol.link.Listener;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.ToManager;
import dev.anole.runtime.job.Coordinator;
import dev.anole.runtime.job.Surroundings;
import dev.anole.runtime.message.AgentWire;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The launcher's program: connects a {@link Coordinator} to the network, the log and the clock. */
public final class CoordinatorMain implements Surroundings, JobLog.Watcher {
  /** Well below the shortest lease. */
  private static final long TICK_MILLIS = 100;

  private static final int BROKEN_PIPE_EXIT_CODE = 141;

  private final long clockOrigin = System.currentTimeMillis() - System.nanoTime() / 1_000_000;
  private final BlockingQueue<Consumer<Coordinator>> inbox = new LinkedBlockingQueue<>();
  private final CompletableFuture<FromManager> firstAnswer = new CompletableFuture<>();
  private final int epoch = Integer.parseInt(Settings.required(RuntimeEnvironment.EPOCH));
  private final JobLog log =
      new JobLog(
          new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), this);
  private final ManagerLine manager;
  private final AgentLines agents;

  private CoordinatorMain() throws IOException {
    Tls tls = Settings.tls();
    Listener listener = new Listener(Settings.listenAddress());
    manager = new ManagerLine(Settings.manager(), tls, epoch, listener.port(), this::fromManager);
    agents = new AgentLines(tls.self().job(), inbox::add);
    listener.serve(tls, AgentWire.COORDINATOR, agents::serve);
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Daemons.dieTogether();
    Daemons.tether(() -> System.exit(Outcome.GENERAL_FAILURE));
    new CoordinatorMain().run();
  }

  private void run() throws InterruptedException {
    manager.start();
    Daemons.start("job-log", log::run);
    if (!(firstAnswer.join() instanceof FromManager.Assignment assignment)) {
      System.err.println("anole: the job is over, or has a newer coordinator");
      System.exit(Outcome.GENERAL_FAILURE);
      return;
    }
    Coordinator coordinator = new Coordinator(epoch, assignment, this);
    List<Consumer<Coordinator>> batch = new ArrayList<>();
    while (true) {
      coordinator.settle();
      Consumer<Coordinator> first = inbox.poll(TICK_MILLIS, TimeUnit.MILLISECONDS);
      if (first != null) {
        batch.add(first);
        inbox.drainTo(batch);
        batch.forEach(work -> work.accept(coordinator));
        batch.clear();
      }
    }
  }

  private void fromManager(FromManager message) {
    boolean isAnswer =
        message instanceof FromManager.Assignment || message instanceof FromManager.Refused;
    if (!(isAnswer && firstAnswer.complete(message))) {
      inbox.add(coordinator -> coordinator.fromManager(message));
    }
  }

  @Override
  public long now() {
    return clockOrigin + System.nanoTime() / 1_000_000;
  }

  @Override
  public void send(int worker, ToAgent frame) {
    agents.send(worker, frame);
  }

  @Override
  public void report(ToManager.Report report) {
    manager.report(report);
  }

  @Override
  public void print(int worker, Event.Output output) {
    log.print(worker, output);
  }

  @Override
  public void say(String line) {
    log.say(line);
  }

  @Override
  public void exit(int code) {
    log.then(() -> System.exit(code));
  }

  @Override
  public void written(int worker, long number) {
    inbox.add(coordinator -> coordinator.outputWritten(worker, number));
  }

  @Override
  public void failed(IOException problem) {
    inbox.add(
        coordinator ->
            coordinator.outputFailed(
                new Outcome(
                    BROKEN_PIPE_EXIT_CODE,
                    "OutputFailed",
                    "cannot write the job's output: " + problem.getMessage())));
  }
}
