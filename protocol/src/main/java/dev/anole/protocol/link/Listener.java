package dev.anole.protocol.link;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Accepts links and serves each on a thread of its own. A bad peer loses only its own link. */
public final class Listener implements AutoCloseable {
  private static final int BACKLOG = 4096;
  private static final Duration PAUSE_AFTER_ERROR = Duration.ofMillis(50);

  private final ServerSocket server = new ServerSocket();

  /** Serves one link, which is closed when this returns or throws. */
  public interface Handler<I, O> {
    void serve(Link<I, O> link) throws IOException;
  }

  /** Binds at once, so that peers queue up until {@link #serve} is called. */
  public Listener(InetSocketAddress address) throws IOException {
    server.bind(address, BACKLOG);
  }

  public int port() {
    return server.getLocalPort();
  }

  public <I, O> void serve(Tls tls, Wire<I, O> wire, Handler<I, O> handler) {
    serve(tls, wire, Thread.ofVirtual(), handler);
  }

  /** Links that wait for a disk are better served by threads of the platform. */
  public <I, O> void serve(
      Tls tls, Wire<I, O> wire, Thread.Builder threads, Handler<I, O> handler) {
    Thread.ofPlatform().daemon().name("listener").start(() -> accept(tls, wire, threads, handler));
  }

  @Override
  public void close() {
    Sockets.close(server);
  }

  private <I, O> void accept(
      Tls tls, Wire<I, O> wire, Thread.Builder threads, Handler<I, O> handler) {
    while (!server.isClosed()) {
      try {
        Socket socket = server.accept();
        threads.start(() -> serveOne(socket, tls, wire, handler));
      } catch (IOException e) {
        LockSupport.parkNanos(PAUSE_AFTER_ERROR.toNanos()); // Out of descriptors, or closed.
      }
    }
  }

  private static <I, O> void serveOne(
      Socket socket, Tls tls, Wire<I, O> wire, Handler<I, O> handler) {
    try (socket;
        Link<I, O> link = new Link<>(socket, tls, wire, false, Thread.ofVirtual())) {
      handler.serve(link);
    } catch (IOException e) {
      // The peer hung up, fell silent, or is not one of ours. Whoever dialled reports that.
    }
  }
}
