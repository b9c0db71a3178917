package dev.anole.runtime.worker;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an agent does about its orders and about being taken away. It has no threads or clock of its
 * own: one thread feeds it, and calls {@link #settle} after each change and at {@link #nextAlarm}.
 */
public final class Duties {
  /** How long ranks get between SIGTERM and SIGKILL. */
  private static final Duration TIME_TO_TERMINATE = Duration.ofSeconds(2);

  /**
   * How long the coordinator has to pick the moment of an evicted worker's end, beyond the grace.
   */
  private static final Duration TIME_TO_BE_SEEN_OFF = Duration.ofMillis(1500);

  /** Leaves time for a new launcher to come and hear the farewell. */
  private static final Duration TIME_TO_SAY_FAREWELL = Duration.ofSeconds(5);

  /** A rank that outlasts SIGKILL this long is stuck in the kernel, and its worker is of no use. */
  private static final Duration TIME_TO_DIE = Duration.ofMinutes(1);

  private static final long NEVER = Long.MAX_VALUE;

  private enum State {
    SERVING,
    STOPPING_RANKS,
    LEAVING,
    LEFT,
    GONE
  }

  private final int worker;
  private final Host host;
  private final Map<Long, WorldId> worldsByFact = new HashMap<>();
  private @Nullable JobPlan plan;
  private State state = State.SERVING;
  private boolean hasty;
  private long stopVersion;
  private long killAt = NEVER;
  private long stuckAt = NEVER;
  private long leaveAt = NEVER;
  private long giveUpAt = NEVER;

  public Duties(int worker, Host host) {
    this.worker = worker;
    this.host = host;
  }

  public void admitted(JobPlan admittedTo) {
    plan = admittedTo;
  }

  public void obey(Order order) {
    if (isLeaving() && !(order instanceof Order.OutputWritten || order instanceof Chore)) {
      return;
    }
    switch (order) {
      case Order.Learn news -> {
        news.retracted().forEach(this::retract);
        news.added().forEach(this::actOn);
      }
      case Order.Reply(long request, Answer answer) -> host.answer(request, answer);
      case Order.RollCall(int number) -> host.tell(new Event.Present(number));
      case Order.OutputWritten written -> host.outputWritten(written);
      case Chore chore -> host.attend(chore);
      case Order.StopRanks(long version) -> {
        stopVersion = version;
        worldsByFact.values().forEach(host::forget);
        worldsByFact.clear();
        stopRanks(State.STOPPING_RANKS);
      }
      case Order.Leave(boolean inHaste) -> leave(inHaste);
    }
  }

  /** The worker is being taken away. */
  public void evicted() {
    if (plan == null) {
      dismissed();
      return;
    }
    long graceEnd = host.now() + plan.limits().grace().toMillis();
    leaveAt = graceEnd + TIME_TO_BE_SEEN_OFF.toMillis();
    giveUpAt = graceEnd + TIME_TO_SAY_FAREWELL.toMillis();
    host.tell(new Event.Evicted());
  }

  public void dismissed() {
    state = State.GONE;
    host.kill(_ -> true);
  }

  /** Whether the agent should now end. */
  public boolean isGone() {
    return state == State.GONE;
  }

  public long nextAlarm() {
    return Math.min(Math.min(killAt, stuckAt), Math.min(leaveAt, giveUpAt));
  }

  public void settle() {
    if (host.now() >= leaveAt) {
      leaveAt = NEVER;
      if (!isLeaving()) {
        leave(/* inHaste= */ true);
      }
    }
    if (host.now() >= killAt) {
      killAt = NEVER;
      stuckAt = host.now() + TIME_TO_DIE.toMillis();
      host.kill(_ -> true);
    }
    if (!host.anyRankRuns()) {
      stuckAt = NEVER;
    }
    if (state == State.LEAVING && !host.anyRankRuns()) {
      host.drainOutput();
    }
    if (state == State.STOPPING_RANKS && host.sweep()) {
      state = State.SERVING;
      killAt = NEVER;
      host.dropRequests();
      host.tell(new Event.RanksStopped(stopVersion));
    } else if (state == State.LEAVING && host.sweep() && (hasty || host.saveOutput())) {
      state = State.LEFT;
      host.tell(new Event.Farewell());
    }
    if (host.now() >= Math.min(giveUpAt, stuckAt)) {
      dismissed();
    }
  }

  private boolean isLeaving() {
    return state != State.SERVING && state != State.STOPPING_RANKS;
  }

  private void retract(long number) {
    WorldId world = worldsByFact.remove(number);
    if (world != null) {
      host.kill(rank -> rank.world().equals(world));
      host.forget(world);
    }
  }

  private void actOn(Fact.Numbered news) {
    JobPlan job = requireNonNull(plan);
    switch (news.fact()) {
      case Fact.Launched launched -> {
        worldsByFact.put(news.number(), launched.world().id());
        host.start(launched.world());
      }
      case Fact.Dead(List<RankId> ranks) -> {
        host.kill(new HashSet<>(ranks)::contains);
        if (job.recovery() == Recovery.SPAWN && host.anyRankRuns()) {
          host.listener().ifPresent(rank -> host.tell(new Event.Noticed(rank, ranks.getFirst())));
          ranks.forEach(host::announceDeath);
        }
      }
      case Fact.Answered answered ->
          answered.requestsOf(worker).forEach(request -> host.answer(request, answered.answer()));
      case Fact.Warned() ->
          job.limits().warning().ifPresent(warning -> host.warn(warning.signal()));
      default -> {} // Kept only for the next coordinator.
    }
  }

  private void leave(boolean inHaste) {
    hasty = inHaste;
    host.stopErrand();
    stopRanks(State.LEAVING);
  }

  private void stopRanks(State next) {
    state = next;
    killAt = Math.min(killAt, host.now() + TIME_TO_TERMINATE.toMillis());
    host.terminateAll();
  }
}
