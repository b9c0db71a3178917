package dev.anole.runtime.coordinator;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.door.UnixSockets;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Listener;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.job.Coordinator;
import dev.anole.runtime.job.Surroundings;
import dev.anole.runtime.message.AgentWire;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
  private final LogFeed feed = new LogFeed(epoch, this::now);
  private final Optional<String> indexFile = Settings.optional(RuntimeEnvironment.LOG_INDEX);
  private final CompletableFuture<Boolean> keepsLog = new CompletableFuture<>();
  private final StoreLine store = new StoreLine(feed, keepsLog, inbox::add);
  private final JobLog log;
  private final ManagerLine manager;
  private final AgentLines agents;

  private CoordinatorMain() throws IOException {
    OutputStream stdout = new FileOutputStream(FileDescriptor.out);
    log =
        new JobLog(
            stdout,
            indexFile.isPresent() ? stdout : new FileOutputStream(FileDescriptor.err),
            feed,
            this);
    Tls tls = Settings.tls();
    Listener listener = new Listener(Settings.listenAddress());
    manager =
        new ManagerLine(
            Settings.manager(), tls, epoch, listener.port(), this::fromManager, log::say);
    agents = new AgentLines(tls.self().job(), inbox::add);
    listener.serve(
        tls,
        AgentWire.COORDINATOR,
        link -> {
          if (link.peer().equals(new Identity(Identity.Role.STORE, tls.self().job()))) {
            store.serve(link);
          } else {
            agents.serve(link);
          }
        });
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Daemons.dieTogether();
    Daemons.tether(() -> System.exit(Outcome.GENERAL_FAILURE));
    new CoordinatorMain().run();
  }

  private void run() throws IOException, InterruptedException {
    manager.start();
    UnixSockets.serve(Settings.door(), Door.INSIDE, new LauncherDoor(feed, inbox::add)::serve);
    Daemons.start("job-log", log::run);
    if (!(firstAnswer.join() instanceof FromManager.Assignment assignment)) {
      System.err.println("anole: the job is over, or has a newer coordinator");
      System.exit(Outcome.GENERAL_FAILURE);
      return;
    }
    Workflow workflow = assignment.plan().workflow();
    // Without an index the log is a local command's own output, and nobody will ask for it.
    if (workflow.attended() && indexFile.isPresent()) {
      feed.expect(LogFeed.Kind.CLIENT);
    }
    if (workflow.needsLastingStore()) {
      feed.expect(LogFeed.Kind.STORE);
    }
    keepsLog.complete(workflow.needsLastingStore());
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
  public void print(int worker, RankName author, Event.Output output) {
    log.print(worker, author, output);
  }

  @Override
  public void tellStore(Chore.Fetch order) {
    store.send(new StoreWire.ToStore.Get(order));
  }

  @Override
  public void sealLog() {
    log.then(() -> feed.endFor(LogFeed.Kind.STORE));
  }

  @Override
  public void say(String line) {
    log.say(line);
  }

  @Override
  public void exit(int code) {
    log.then(
        () -> {
          feed.close();
          indexFile.ifPresent(this::writeIndex);
          System.exit(code);
        });
  }

  private void writeIndex(String file) {
    try {
      Files.writeString(Path.of(file), log.index().text());
    } catch (IOException e) {
      System.err.println("anole: the log cannot be filtered by rank: " + Trouble.describe(e));
    }
  }

  @Override
  public void written(int worker, Order.OutputWritten written) {
    inbox.add(coordinator -> coordinator.outputWritten(worker, written));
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
