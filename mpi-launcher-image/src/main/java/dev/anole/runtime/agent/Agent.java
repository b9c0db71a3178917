package dev.anole.runtime.agent;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.door.Input;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.Folders;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.Signal;
import dev.anole.runtime.pmix.PmixServer;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import dev.anole.runtime.worker.Duties;
import dev.anole.runtime.worker.Host;
import dev.anole.runtime.worker.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Connects {@link Duties} to this worker's processes. Other threads post work to the one that calls
 * {@link #run}, which may block on the file system or on PMIx without endangering the lease.
 */
final class Agent implements Host, Session.Receiver, RankServices, Ranks.Watcher {

  private static final Duration LONGEST_TASK = Duration.ofMinutes(3);

  /** Stands for the task that the main thread is at. */
  private final AtomicReference<@Nullable Object> working = new AtomicReference<>();

  private final int worker;
  private final String name;
  private final CompletableFuture<Tls> tls;
  private final Supplier<String> localHost;
  private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
  private final Map<Long, Consumer<Answer>> unanswered = new ConcurrentHashMap<>();
  private final AtomicLong requestIds = new AtomicLong();
  private final Environment inherited = Environment.inherited();
  private final Scratch scratch = new Scratch();
  private final Session session;
  private final Duties duties;
  private final OutputWindow output;
  private final Ranks ranks;
  private final PmixServer pmix;
  private final Hosting hosting;
  private final StandardInput input;

  private final OutputWindow errandOutput;
  private final Ranks errandProcesses;
  private Hosting.@Nullable Setting setting;

  /** Empty unless the job uses files. */
  private Optional<Chores> chores = Optional.empty();

  Agent(int worker, int probePort, CompletableFuture<Tls> tls, Supplier<String> localHost)
      throws IOException {
    this.worker = worker;
    this.tls = tls;
    this.localHost = localHost;
    name = Settings.required(RuntimeEnvironment.WORKER_NAME);
    session =
        new Session(worker, Settings.optional(RuntimeEnvironment.NODE).orElse(""), probePort, this);
    duties = new Duties(worker, this);
    output = new OutputWindow(session::tell);
    input = new StandardInput(session::tell);
    Nursery nursery = new Nursery(inbox::add);
    ranks = new Ranks(output, nursery, inbox::add, this);
    // With one window, ranks that print through the script could keep the script from printing.
    errandOutput = new OutputWindow(session::tell);
    errandProcesses = new Ranks(errandOutput, nursery, inbox::add, this);
    pmix = new PmixServer(Settings.nativePrefix(), worker, name, scratch.root(), this);
    hosting = new Hosting(worker, pmix, ranks, scratch, this, input);
  }

  static long clock() {
    return System.nanoTime() / 1_000_000;
  }

  Session session() {
    return session;
  }

  /** Returns when the worker has been dismissed, or has given up waiting for that. */
  void run() throws InterruptedException {
    Daemons.start("watchdog", this::watch);
    while (!duties.isGone()) {
      Runnable work = inbox.poll(duties.nextAlarm() - Math.max(0, now()), TimeUnit.MILLISECONDS);
      working.set(new Object());
      if (work != null) {
        work.run();
      }
      duties.settle();

      working.set(null);
    }
    Folders.delete(scratch.root());
  }

  /**
   * A dead mount can block the main thread for ever, while the heartbeat keeps the worker in the
   * job.
   */
  private void watch() throws InterruptedException {
    Object before;
    do {
      before = working.get();
      Thread.sleep(LONGEST_TASK);
    } while (before == null || !before.equals(working.get()));
    throw new IllegalStateException(
        "the agent has been stuck for "
            + LONGEST_TASK.toMinutes()
            + " minutes; a volume may not be answering");
  }

  /** For any thread. */
  void evicted() {
    inbox.add(duties::evicted);
  }

  /** For any thread. */
  void dismissed() {
    inbox.add(duties::dismissed);
  }

  @Override
  public void admitted(JobPlan plan, Pool pool) {
    inbox.add(
        () -> {
          RankEnvironment environments = new RankEnvironment(inherited, plan, pool, name);
          if (plan.workflow().usesFiles()) {
            chores = Optional.of(prepareForFiles(plan, environments.base()));
          }
          setting =
              new Hosting.Setting(
                  tls.join().self().job(),
                  plan,
                  environments,
                  chores.filter(_ -> plan.workflow().ownFolder()).map(Chores::sandbox),
                  () -> chores.orElseThrow().errands().desk().stepInput());
          duties.admitted(plan);
        });
  }

  private Chores prepareForFiles(JobPlan plan, Environment environment) {
    Workspace workspace;
    try {
      workspace = new Workspace(plan.workflow(), name, tls.join(), localHost.get(), this);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot use the worker's workspace", e);
    }
    environment.set("ANOLE_SANDBOX", workspace.sandbox());
    ErrandRunner errands =
        new ErrandRunner(
            plan, workspace, environment, errandProcesses, input, this, inbox::add, scratch.root());
    Optional<Saver> saver =
        plan.workflow()
            .outputs()
            .map(_ -> new Saver(worker, name, workspace, () -> inbox.add(() -> {})));
    return new Chores(worker, workspace, errands, saver);
  }

  private Optional<Saver> saver() {
    return chores.flatMap(Chores::saver);
  }

  @Override
  public void ordered(Order order) {
    inbox.add(() -> duties.obey(order));
  }

  @Override
  public void leaseChanged(boolean valid) {
    errandProcesses.setPaused(!valid);
    ranks.setPaused(!valid);
    System.err.println(
        valid
            ? "anole: readmitted; ranks go on"
            : "anole: the lease has not been renewed; ranks are paused");
  }

  @Override
  public void tell(Event event) {
    session.tell(event);
  }

  @Override
  public void ask(Request request, Consumer<Answer> whenAnswered) {
    long id = requestIds.incrementAndGet();
    unanswered.put(id, whenAnswered);
    tell(new Event.Ask(id, request));
  }

  @Override
  public void printError(RankId rank, Bytes text) {
    (rank.isErrand() ? errandOutput : output).sendNow(rank, true, text);
  }

  @Override
  public void exited(RankId rank, ExitStatus status) {
    if (rank.isErrand()) {
      chores.orElseThrow().errands().exited(status);
    } else {
      saver().filter(_ -> status.shellCode() == 0).ifPresent(Saver::rankFinished);
      tell(new Event.Exited(rank, status));
    }
  }

  @Override
  public void changed() {
    hosting.tidy();
    chores.ifPresent(present -> present.errands().settle());
  }

  @Override
  public long now() {
    return clock();
  }

  @Override
  public void start(WorldMap world) {
    saver()
        .filter(_ -> !world.ranksOn(worker).isEmpty())
        .ifPresent(saver -> saver.runs(world.id().attempt()));
    hosting.start(world, requireNonNull(setting)).ifPresent(this::tell);
  }

  @Override
  public void forget(WorldId world) {
    hosting.forget(world);
  }

  @Override
  public void kill(Predicate<RankId> chosen) {
    ranks.stop(chosen, Signal.KILL);
  }

  @Override
  public void terminateAll() {
    ranks.stop(_ -> true, Signal.TERM);
  }

  @Override
  public void warn(String signal) {
    ranks.signalAll(Signal.named(signal), errandGroups());
  }

  @Override
  public Optional<RankId> listener() {
    return ranks.living().filter(pmix::isBeforeFinalize).findFirst();
  }

  @Override
  public void announceDeath(RankId rank) {
    pmix.announceDeath(rank);
  }

  @Override
  public void answer(long request, Answer answer) {
    Consumer<Answer> waiter = unanswered.remove(request);
    if (waiter != null) {
      waiter.accept(answer);
    }
  }

  @Override
  public void dropRequests() {
    unanswered.clear();
  }

  @Override
  public void outputWritten(Order.OutputWritten written) {
    (written.ofErrand() ? errandOutput : output).written(written.number());
  }

  @Override
  public void attend(Chore chore) {
    switch (chore) {
      case Chore.Feed(long reader, Input piece) -> input.feed(reader, piece);
      case Chore.Inquire(long id, Chore.Topic topic) when topic == Chore.Topic.STACKS ->
          Stacks.take(id, ranks.pids(), this::tell);
      case Chore.Inquire inquiry ->
          saver()
              .orElseThrow()
              .saveNow(problem -> tell(new Tidings.Answered(inquiry.id(), List.of(), problem)));
      default -> chores.ifPresent(present -> present.attend(chore));
    }
  }

  @Override
  public void stopErrand() {
    errandOutput.drain();
    chores.ifPresent(present -> present.errands().stopForGood());
  }

  @Override
  public boolean saveOutput() {

    return saver().map(Saver::finish).orElse(true);
  }

  @Override
  public void drainOutput() {
    output.drain();
  }

  @Override
  public boolean anyRankRuns() {
    return ranks.anyRunning(_ -> true);
  }

  @Override
  public boolean sweep() {
    return ranks.sweep(errandGroups())
        && (errandProcesses.living().findAny().isPresent() || errandProcesses.isIdle());
  }

  private Set<Integer> errandGroups() {
    return Set.copyOf(errandProcesses.pids().values());
  }
}
