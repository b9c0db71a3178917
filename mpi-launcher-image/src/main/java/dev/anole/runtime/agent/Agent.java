package dev.anole.runtime.agent;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.Folders;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.Signal;
import dev.anole.runtime.pmix.PmixServer;
import dev.anole.runtime.startup.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the coordinator's orders on one worker. Other threads post work to the one that calls
 * {@link #run}, which may block on the file system or on PMIx without endangering the lease.
 */
final class Agent implements Uplink.Receiver, RankServices, Ranks.Watcher {
  /** How long ranks get between SIGTERM and SIGKILL. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private enum State {
    SERVING,
    STOPPING_RANKS,
    LEAVING,
    GONE
  }

  private record Assignment(String jobUid, JobPlan plan, RankEnvironment environments) {}

  private final String name;
  private final Uplink uplink;
  private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
  private final Map<Long, Consumer<Answer>> unanswered = new ConcurrentHashMap<>();
  private final AtomicLong requestIds = new AtomicLong();
  private final Environment inherited = Environment.inherited();
  private final Scratch scratch = new Scratch();
  private final OutputWindow output;
  private final Ranks ranks;
  private final PmixServer pmix;
  private final Hosting hosting;
  private @Nullable Assignment assignment;
  private State state = State.SERVING;
  private long killAtNanos;
  private boolean saidFarewell;

  Agent(int worker, String name, Uplink uplink) throws IOException {
    this.name = name;
    this.uplink = uplink;
    output = new OutputWindow(uplink::tell);
    ranks = new Ranks(output, inbox::add, this);
    pmix = new PmixServer(Settings.nativePrefix(), worker, name, scratch.root(), this);
    hosting = new Hosting(worker, pmix, ranks, scratch, this);
  }

  /** Returns when the worker has been dismissed. */
  void run() throws InterruptedException {
    while (state != State.GONE) {
      boolean inGrace = state != State.SERVING && ranks.anyRunning(_ -> true) && killAtNanos != 0;
      Runnable work =
          inGrace
              ? inbox.poll(killAtNanos - System.nanoTime(), TimeUnit.NANOSECONDS)
              : inbox.take();
      if (work == null) {
        killAtNanos = 0;
        ranks.stop(_ -> true, Signal.KILL);
      } else {
        work.run();
      }
    }
    ranks.stop(_ -> true, Signal.KILL);
    Folders.delete(scratch.root());
  }

  /** The worker is being taken away. For any thread. */
  void leaveSoon() {
    inbox.add(
        () -> {
          leave();
          if (assignment == null) {
            state = State.GONE;
          }
        });
  }

  @Override
  public void admitted(String jobUid, JobPlan plan, Pool pool) {
    inbox.add(
        () -> {
          assignment =
              new Assignment(jobUid, plan, new RankEnvironment(inherited, plan, pool, name));
          output.resend(uplink::beginEpoch);
          saidFarewell = false;
          changed();
        });
  }

  @Override
  public void ordered(Order order) {
    inbox.add(() -> obey(order));
  }

  @Override
  public void leaseChanged(boolean valid) {
    ranks.setPaused(!valid);
    System.err.println(
        valid
            ? "anole: readmitted; ranks go on"
            : "anole: no word from the coordinator; ranks are paused");
  }

  @Override
  public void dismissed() {
    inbox.add(() -> state = State.GONE);
  }

  @Override
  public void tell(Event event) {
    uplink.tell(event);
  }

  @Override
  public void ask(Request request, Consumer<Answer> whenAnswered) {
    long id = requestIds.incrementAndGet();
    unanswered.put(id, whenAnswered);
    uplink.tell(new Event.Ask(id, request));
  }

  @Override
  public void printError(RankId rank, Bytes text) {
    output.sendNow(rank, true, text);
  }

  @Override
  public void exited(RankId rank, ExitStatus status) {
    uplink.tell(new Event.Exited(rank, status));
  }

  @Override
  public void changed() {
    hosting.tidy();
    if (state == State.LEAVING && !ranks.anyRunning(_ -> true)) {
      output.drain();
    }
    if (state == State.STOPPING_RANKS && ranks.isQuiet()) {
      unanswered.clear();
      state = State.SERVING;
      uplink.tell(new Event.RanksStopped());
    } else if (state == State.LEAVING && ranks.isQuiet() && !saidFarewell) {
      saidFarewell = true;
      uplink.tell(new Event.Farewell());
    }
  }

  private void obey(Order order) {
    if (state == State.LEAVING && !(order instanceof Order.OutputWritten)) {
      return;
    }
    switch (order) {
      case Order.StartWorld(WorldMap world) -> {
        Assignment current = requireNonNull(assignment);
        hosting
            .start(world, current.jobUid(), current.plan(), current.environments())
            .ifPresent(uplink::tell);
      }
      case Order.KillWorld(WorldId world) ->
          ranks.stop(rank -> rank.world().equals(world), Signal.KILL);
      case Order.ForgetWorld(WorldId world) -> hosting.forget(world);
      case Order.RanksLost(List<RankId> lost) -> lost.forEach(pmix::announceDeath);
      case Order.Reply(long request, Answer answer) ->
          Optional.ofNullable(unanswered.remove(request))
              .ifPresent(waiter -> waiter.accept(answer));
      case Order.RollCall(int number) -> uplink.tell(new Event.Present(number));
      case Order.OutputWritten(long number) -> output.written(number);
      case Order.StopRanks() -> {
        hosting.forgetAll();
        stopRanks(State.STOPPING_RANKS);
      }
      case Order.Leave() -> leave();
    }
  }

  private void leave() {
    if (state == State.SERVING || state == State.STOPPING_RANKS) {
      stopRanks(State.LEAVING);
    }
  }

  private void stopRanks(State next) {
    state = next;
    killAtNanos = System.nanoTime() + GRACE.toNanos();
    ranks.stop(_ -> true, Signal.TERM);
    changed();
  }
}
