package dev.anole.protocol.link;

import java.io.IOException;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;

/**
 * One authenticated connection that carries messages. Sending never blocks; one thread receives.
 */
public final class Link<I, O> implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(20);
  private static final Duration LAST_WORD_TIMEOUT = Duration.ofSeconds(2);

  private final Socket socket;
  private final Wire<I, O> wire;
  private final Tls.Session session;
  private final Conduit<I, O> conduit;
  private final BlockingQueue<O> unsent = new LinkedBlockingQueue<>();
  private final Thread writer;

  Link(Socket socket, Tls tls, Wire<I, O> wire, boolean asClient, Thread.Builder threads)
      throws IOException {
    this.socket = socket;
    this.wire = wire;
    socket.setTcpNoDelay(true);
    giveUpAfter(HANDSHAKE_TIMEOUT);
    session = tls.open(socket, asClient);
    try {
      conduit = Conduit.open(session.in(), session.out(), wire);
    } catch (IOException e) {
      session.release().run();
      throw e;
    }
    writer = threads.name("link-writer").start(this::write);
  }

  /** Connects, and insists that the other end is {@code expected}. */
  public static <I, O> Link<I, O> dial(
      Endpoint endpoint, Tls tls, Wire<I, O> wire, Identity expected) throws IOException {
    return dial(endpoint, tls, wire, expected::equals);
  }

  public static <I, O> Link<I, O> dial(
      Endpoint endpoint, Tls tls, Wire<I, O> wire, Predicate<Identity> expected)
      throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    Link<I, O> link;
    try {
      socket.connect(endpoint.resolve(), (int) CONNECT_TIMEOUT.toMillis());
      link = new Link<>(socket, tls, wire, true, Thread.ofPlatform().daemon());
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    if (!expected.test(link.peer())) {
      link.close();
      throw new ProtocolException(endpoint + " is " + link.peer() + ", who was not expected");
    }
    return link;
  }

  public Identity peer() {
    return session.peer();
  }

  /** This machine's address on the way to the peer. */
  public String localHost() {
    return socket.getLocalAddress().getHostAddress();
  }

  public String remoteHost() {
    return socket.getInetAddress().getHostAddress();
  }

  /** Makes {@link #receive} fail after this much silence; zero waits for ever. */
  public void giveUpAfter(Duration silence) throws IOException {
    socket.setSoTimeout((int) Math.min(silence.toMillis(), Integer.MAX_VALUE));
  }

  public I receive() throws IOException {
    return conduit.receive();
  }

  /** For a conversation of another kind, in place of {@link #send} and {@link #receive}. */
  public <J, P> Conduit<J, P> as(Wire<J, P> other) {
    return conduit.as(other);
  }

  /** Queues a message. It is lost if the link closes first. */
  public void send(O message) {
    if (!socket.isClosed()) {
      unsent.add(message);
    }
  }

  public int unsent() {
    return unsent.size();
  }

  /**
   * Sends a message and waits briefly for the peer to hang up, since closing first could reset the
   * connection before the message is read. For the receiving thread only.
   */
  public void sendLast(O message) throws IOException {
    send(message);
    giveUpAfter(LAST_WORD_TIMEOUT);
    conduit.in().readNBytes(wire.largestFrame());
  }

  /** Closes at once. TLS's own goodbye is skipped, because it can block on a silent peer. */
  @Override
  public void close() {
    writer.interrupt();
    Sockets.close(socket);
    session.release().run();
  }

  private void write() {
    try {
      while (true) {
        conduit.queue(unsent.take());
        if (unsent.isEmpty()) {
          conduit.out().flush();
        }
      }
    } catch (IOException | InterruptedException e) {
      // The receiver finds out by itself, after it has read what the peer last said.
      unsent.clear();
    }
  }
}
