package dev.anole.runtime.worker;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.runtime.message.Channel;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.ToAgent;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An agent's conversation with its coordinator, which outlives connections and coordinators, and
 * the lease that comes of it. It has no threads or clock of its own, and any thread may call it.
 */
public final class Session {
  /** Told in order; no method may block. */
  public interface Receiver {
    /** Comes once, before all else. */
    void admitted(JobPlan plan, Pool pool);

    void ordered(Order order);

    /** Ranks may run only while the lease is valid. */
    void leaseChanged(boolean valid);
  }

  private final int worker;
  private final String node;
  private final int probePort;
  private final Receiver receiver;
  private final Memory memory;
  private Channel<Event> channel = new Channel<>();
  private @Nullable Consumer<FromAgent> line;
  private @Nullable Lease lease;
  private boolean leaseValid = true;
  private int epoch;
  private long echo;

  public Session(int worker, String node, int probePort, Receiver receiver) {
    this.worker = worker;
    this.node = node;
    this.probePort = probePort;
    this.receiver = receiver;
    memory = new Memory(worker);
  }

  /** How often {@link #ping} must be called. */
  public static Duration pingInterval(JobPlan plan) {
    return Duration.ofMillis(Lease.pingIntervalMillis(plan.limits().workerLease().toMillis()));
  }

  /** The first frame of a connection. */
  public synchronized FromAgent hello(long now) {
    return new FromAgent.Hello(
        worker,
        node,
        probePort,
        epoch,
        lease != null && !lease.isValid(now),
        channel.received(),
        now);
  }

  /** Takes a connection into use, unless its coordinator has a successor. Returns which. */
  public synchronized boolean welcomed(
      ToAgent.Welcome welcome, Consumer<FromAgent> fresh, long now) {
    if (welcome.epoch() < epoch) {
      return false;
    }
    if (lease == null) {
      lease = new Lease(welcome.plan().limits().workerLease(), welcome.renewal().from());
      receiver.admitted(welcome.plan(), welcome.plan().pool(welcome.pool()));
    } else if (welcome.epoch() != epoch) {
      channel = new Channel<>();
      memory.recount().forEach(channel::keep);
    }
    epoch = welcome.epoch();
    line = fresh;
    renewed(welcome.received(), welcome.renewal(), now);
    for (Event missed : channel.unacknowledged()) {
      fresh.accept(new FromAgent.Tell(channel.received(), missed));
    }
    return true;
  }

  public synchronized void hear(ToAgent.Tell tell) {
    channel.acknowledge(tell.received());
    channel.countReceived();
    memory.ordered(tell.order());
    receiver.ordered(tell.order());
  }

  public synchronized void renewed(long received, ToAgent.Renewal renewal, long now) {
    channel.acknowledge(received);
    echo = renewal.clock();
    requireNonNull(lease).renew(renewal.from());
    checkLease(now);
  }

  public synchronized void hangUp() {
    line = null;
  }

  public synchronized void tell(Event event) {
    memory.told(event);
    channel.keep(event);
    if (line != null) {
      line.accept(new FromAgent.Tell(channel.received(), event));
    }
  }

  /** Only after the first welcome. */
  public synchronized void ping(long now) {
    checkLease(now);
    if (line != null) {
      line.accept(new FromAgent.Ping(channel.received(), now, echo));
    }
  }

  private void checkLease(long now) {
    boolean valid = requireNonNull(lease).isValid(now);
    if (valid != leaseValid) {
      leaseValid = valid;
      receiver.leaseChanged(valid);
    }
  }
}
