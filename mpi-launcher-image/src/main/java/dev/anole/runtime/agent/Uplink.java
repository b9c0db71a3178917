package dev.anole.runtime.agent;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Tls;
import dev.anole.runtime.message.AgentWire;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.ToAgent;
import dev.anole.runtime.startup.CoordinatorSearch;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Redial;
import dev.anole.runtime.worker.Session;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Keeps a {@link Session} connected to whichever coordinator the job has. */
final class Uplink {
  /** Dialling again costs a handshake, which a starved worker with a short lease can ill afford. */
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(2);

  private final int worker;
  private final CompletableFuture<Session> session = new CompletableFuture<>();
  private boolean beating;
  private volatile String localHost = "";

  Uplink(int worker) {
    this.worker = worker;
  }

  /** Until this is called the uplink dials, but does not join. */
  void carry(Session ready) {
    session.complete(ready);
  }

  /** Returns when the worker is dismissed. */
  void run(Tls tls, Optional<Endpoint> hint) throws InterruptedException {
    CoordinatorSearch.keepUp(
        tls, worker, hint, (address, redial) -> converse(tls, address, redial));
  }

  /** This worker's address on the job's network, once it has joined. */
  String localHost() {
    return localHost;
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
        session.join().hangUp();
        redial.failed("the coordinator at " + address, e);
      }
    } while (welcomed);
    return true;
  }

  private boolean join(Link<ToAgent, FromAgent> fresh) throws IOException {
    localHost = fresh.localHost();
    fresh.send(session.join().hello(Agent.clock()));
    if (!(fresh.receive() instanceof ToAgent.Welcome welcome)) {
      return false;
    }
    if (!session.join().welcomed(welcome, fresh::send, Agent.clock())) {
      throw new ProtocolException("it has a successor");
    }
    Duration halfLease = welcome.plan().limits().workerLease().dividedBy(2);
    fresh.giveUpAfter(Collections.max(List.of(halfLease, LEAST_PATIENCE)));
    if (!beating) {
      beating = true;
      Daemons.start("heartbeat", () -> beat(Session.pingInterval(welcome.plan())));
    }
    return true;
  }

  /** Returns when the worker is dismissed. */
  private void listen(Link<ToAgent, FromAgent> current) throws IOException {
    while (true) {
      switch (current.receive()) {
        case ToAgent.Tell tell -> session.join().hear(tell);
        case ToAgent.Pong pong ->
            session.join().renewed(pong.received(), pong.renewal(), Agent.clock());
        case ToAgent.Welcome _ -> throw new ProtocolException("welcomed twice");
        case ToAgent.Dismissed _ -> {
          return;
        }
      }
    }
  }

  private void beat(Duration interval) throws InterruptedException {
    while (true) {
      Thread.sleep(interval);
      session.join().ping(Agent.clock());
    }
  }
}
