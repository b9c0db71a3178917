package dev.anole.runtime.coordinator;

import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Link;
import dev.anole.runtime.job.Coordinator;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.ToAgent;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * The coordinator's connections to its agents. Connection threads only post work to the
 * coordinator's own thread, which owns all state here.
 */
final class AgentLines {
  private static final Duration HELLO_TIMEOUT = Duration.ofSeconds(30);
  private static final int PROBE_TIMEOUT_MILLIS = 1000;
  private static final long FIRST_PROBE_PAUSE_MILLIS = 1;
  private static final long LONGEST_PROBE_PAUSE_MILLIS = 500;

  private final Identity workers;
  private final Consumer<Consumer<Coordinator>> post;
  private final Map<Integer, Link<FromAgent, ToAgent>> links = new HashMap<>();

  /** The probe addresses that have been seen to take a connection, by worker. */
  private final Map<Integer, InetSocketAddress> answering = new HashMap<>();

  AgentLines(String job, Consumer<Consumer<Coordinator>> post) {
    this.workers = new Identity(Identity.Role.WORKER, job);
    this.post = post;
  }

  void send(int worker, ToAgent frame) {
    Link<FromAgent, ToAgent> link = links.get(worker);
    if (link != null) {
      link.send(frame);
    }
  }

  /** Runs on the connection's thread. */
  void serve(Link<FromAgent, ToAgent> link) throws IOException {
    link.giveUpAfter(HELLO_TIMEOUT);
    if (!link.peer().equals(workers) || !(link.receive() instanceof FromAgent.Hello hello)) {
      return;
    }
    link.giveUpAfter(Duration.ZERO); // Leases judge silence.
    InetSocketAddress probe = new InetSocketAddress(link.remoteHost(), hello.probePort() & 0xffff);
    post.accept(coordinator -> adopt(coordinator, hello, link, probe));
    try {
      while (true) {
        FromAgent frame = link.receive();
        if (frame instanceof FromAgent.Hello) {
          throw new ProtocolException("an agent says hello once per connection");
        }
        post.accept(
            coordinator -> {
              // What an outdated connection still delivers, the agent repeats on the new one.
              if (link.equals(links.get(hello.worker()))) {
                coordinator.fromAgent(hello.worker(), frame);
              }
            });
      }
    } finally {
      post.accept(
          coordinator -> {
            if (links.remove(hello.worker(), link)) {
              probe(coordinator, hello.worker(), probe, FIRST_PROBE_PAUSE_MILLIS);
            }
          });
    }
  }

  private void adopt(
      Coordinator coordinator,
      FromAgent.Hello hello,
      Link<FromAgent, ToAgent> link,
      InetSocketAddress probe) {
    if (!probe.equals(answering.get(hello.worker()))) {
      Thread.ofVirtual().start(() -> verify(hello.worker(), probe));
    }
    Link<FromAgent, ToAgent> previous = links.put(hello.worker(), link);
    if (previous != null) {
      previous.close();
    }
    coordinator.fromAgent(hello.worker(), hello);
  }

  /** Behind a proxy, address translation or a firewall, a living agent's port is refused too. */
  private void verify(int worker, InetSocketAddress probe) {
    if (knock(probe).isEmpty()) {
      post.accept(
          coordinator -> {
            if (coordinator.holds(worker)) {
              answering.put(worker, probe);
            }
          });
    }
  }

  /** A closed connection alone proves nothing; one that is then refused proves the agent dead. */
  private void probe(Coordinator coordinator, int worker, InetSocketAddress address, long pause) {
    if (!coordinator.holds(worker)) {
      answering.remove(worker);
    }
    if (links.containsKey(worker) || !address.equals(answering.get(worker))) {
      return;
    }
    Thread.ofVirtual()
        .start(
            () -> {
              // Silence and a missing route have their own types.
              if (knock(address).filter(ConnectException.class::isInstance).isPresent()) {
                post.accept(later -> agentDied(later, worker));
              } else {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
                long longer = Math.min(2 * pause, LONGEST_PROBE_PAUSE_MILLIS);
                post.accept(later -> probe(later, worker, address, longer));
              }
            });
  }

  private void agentDied(Coordinator coordinator, int worker) {
    if (!links.containsKey(worker)) {
      answering.remove(worker);
      coordinator.agentDied(worker);
    }
  }

  private static Optional<IOException> knock(InetSocketAddress address) {
    try (Socket socket = new Socket()) {
      socket.connect(address, PROBE_TIMEOUT_MILLIS);
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(e);
    }
  }
}
