package dev.anole.runtime.agent;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.manager.Wires;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.runtime.message.AgentWire;
import dev.anole.runtime.message.Channel;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Redial;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An agent's conversation with its coordinator, which outlives connections and coordinators. */
final class Uplink {
  /** Told on the uplink's own threads, in order; no method may block. */
  interface Receiver {
    /**
     * A coordinator of a new epoch has admitted this worker. Events are dropped until {@link
     * #beginEpoch}.
     */
    void admitted(String jobUid, JobPlan plan, Pool pool);

    void ordered(Order order);

    void leaseChanged(boolean valid);

    void dismissed();
  }

  private final int worker;
  private final int probePort;
  private final CompletableFuture<Receiver> receiver = new CompletableFuture<>();
  private Channel<Event> channel = new Channel<>();
  private @Nullable Link<ToAgent, FromAgent> link;
  private @Nullable Lease lease;
  private boolean leaseValid = true;
  private int epoch;
  private boolean betweenEpochs;
  private int latestAttempt;

  Uplink(int worker, int probePort) {
    this.worker = worker;
    this.probePort = probePort;
  }

  /** Until this is called the uplink dials, but does not join. */
  void deliverTo(Receiver ready) {
    receiver.complete(ready);
  }

  synchronized void beginEpoch() {
    betweenEpochs = false;
  }

  synchronized void tell(Event event) {
    if (betweenEpochs) {
      return;
    }
    channel.keep(event);
    if (link != null) {
      link.send(new FromAgent.Tell(channel.received(), event));
    }
  }

  /**
   * Keeps a connection up until the worker is dismissed. It takes turns between the last address
   * and the manager, so that the loss of neither keeps it from the other.
   */
  void run(Tls tls, Endpoint manager, Optional<Endpoint> hint) throws InterruptedException {
    Redial redial = new Redial();
    Optional<Endpoint> address = hint;
    while (address.isEmpty() || converse(tls, address.get(), redial)) {
      try {
        address = locate(tls, manager);
        if (address.isEmpty()) {
          break;
        }
      } catch (IOException e) {
        redial.failed("the resource manager at " + manager, e);
      }
    }
    receiver.join().dismissed();
  }

  /** Returns true when the address has stopped answering, and false on dismissal. */
  private boolean converse(Tls tls, Endpoint address, Redial redial) throws InterruptedException {
    Identity coordinator = new Identity(Identity.Role.COORDINATOR, tls.self().job());
    boolean welcomed;
    do {
      welcomed = false;
      try (Link<ToAgent, FromAgent> fresh = Link.dial(address, tls, AgentWire.AGENT, coordinator)) {
        welcomed = join(fresh);
        if (welcomed) {
          redial.succeeded();
          listen(fresh);
        }
        return false;
      } catch (IOException e) {
        hangUp();
        redial.failed("the coordinator at " + address, e);
      }
    } while (welcomed);
    return true;
  }

  /** Empty if the job is over. */
  private static Optional<Endpoint> locate(Tls tls, Endpoint manager) throws IOException {
    try (Link<FromManager, ToManager> desk =
        Link.dial(manager, tls, Wires.RUNTIME, Identity.MANAGER)) {
      desk.giveUpAfter(FrontDesk.PATIENCE);
      desk.send(new ToManager.Locate(0, Optional.empty()));
      return desk.receive() instanceof FromManager.Located(Endpoint found)
          ? Optional.of(found)
          : Optional.empty();
    }
  }

  private boolean join(Link<ToAgent, FromAgent> fresh) throws IOException {
    Receiver ready = receiver.join();
    fresh.send(hello());
    if (!(fresh.receive() instanceof ToAgent.Welcome welcome)) {
      return false;
    }
    fresh.giveUpAfter(welcome.plan().limits().workerLease().dividedBy(2));
    resume(fresh, welcome, ready);
    return true;
  }

  private synchronized FromAgent hello() {
    return new FromAgent.Hello(worker, probePort, epoch, latestAttempt, channel.received(), now());
  }

  private synchronized void resume(
      Link<ToAgent, FromAgent> fresh, ToAgent.Welcome welcome, Receiver ready) {
    if (lease == null) {
      Lease first = new Lease(welcome.plan().limits().workerLease(), welcome.sentAt());
      lease = first;
      Daemons.start("heartbeat", () -> beat(first.pingIntervalMillis()));
    }
    if (welcome.epoch() != epoch) {
      epoch = welcome.epoch();
      channel = new Channel<>();
      betweenEpochs = true;
      ready.admitted(fresh.peer().job(), welcome.plan(), welcome.plan().pool(welcome.pool()));
    }
    link = fresh;
    answered(welcome.received(), welcome.sentAt());
    for (Event missed : channel.unacknowledged()) {
      fresh.send(new FromAgent.Tell(channel.received(), missed));
    }
  }

  /** Returns when the worker is dismissed. */
  private void listen(Link<ToAgent, FromAgent> current) throws IOException {
    while (true) {
      switch (current.receive()) {
        case ToAgent.Tell tell -> receiver.join().ordered(accept(tell));
        case ToAgent.Pong(long received, long sentAt) -> answered(received, sentAt);
        case ToAgent.Welcome _ -> throw new ProtocolException("welcomed twice");
        case ToAgent.Dismissed _ -> {
          return;
        }
      }
    }
  }

  private synchronized Order accept(ToAgent.Tell tell) {
    channel.acknowledge(tell.received());
    channel.countReceived();
    if (tell.order() instanceof Order.StartWorld(WorldMap world)) {
      latestAttempt = world.id().attempt();
    }
    return tell.order();
  }

  private synchronized void answered(long received, long sentAt) {
    channel.acknowledge(received);
    requireNonNull(lease).renew(sentAt);
    checkLease();
  }

  private synchronized void hangUp() {
    link = null;
  }

  private void beat(long intervalMillis) throws InterruptedException {
    while (true) {
      Thread.sleep(intervalMillis);
      ping();
    }
  }

  private synchronized void ping() {
    checkLease();
    if (link != null) {
      link.send(new FromAgent.Ping(channel.received(), now()));
    }
  }

  private void checkLease() {
    boolean valid = requireNonNull(lease).isValid(now());
    if (valid != leaseValid) {
      leaseValid = valid;
      receiver.join().leaseChanged(valid);
    }
  }

  private static long now() {
    return System.nanoTime() / 1_000_000;
  }
}
