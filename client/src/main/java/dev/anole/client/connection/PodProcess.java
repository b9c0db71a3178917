package dev.anole.client.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.dsl.internal.ExecWebSocketListener;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A command that runs in a pod, with back pressure both ways. Fabric8's own exec queues up to 16
 * MiB, but the JDK's WebSocket fails a message that is sent before the last one has left.
 */
public final class PodProcess implements Closeable {
  /** The first byte of each message names its channel. */
  private static final byte INPUT = 0;

  private static final byte OUTPUT = 1;
  private static final byte ERRORS = 2;
  private static final byte STATUS = 3;
  private static final byte RESIZE = 4;
  private static final byte CLOSE = -1;

  /** The kubelet's messages have at most 32 KiB. */
  private static final int MESSAGES_AHEAD = 64;

  private static final long SEND_POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(50);
  private static final long LONGEST_SEND_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final ByteBuffer END = ByteBuffer.allocate(0);

  /** What the command's standard input is. */
  public enum Mode {
    /** A pipe that stays open. */
    PIPE("v4.channel.k8s.io", "stderr=true"),
    /** A pipe that {@link #endInput} closes. It needs Kubernetes 1.30. */
    CLOSABLE_PIPE("v5.channel.k8s.io", "stderr=true"),
    TERMINAL("v4.channel.k8s.io", "tty=true");

    private final String protocol;
    private final String query;

    Mode(String protocol, String query) {
      this.protocol = protocol;
      this.query = query;
    }
  }

  /** Something that the command has written. */
  public record Piece(boolean stderr, ByteBuffer bytes) {}

  private final Cluster cluster;
  private final Inbox inbox;
  private final WebSocket socket;
  private @Nullable Status status;

  private PodProcess(Cluster cluster, Inbox inbox, WebSocket socket) {
    this.cluster = cluster;
    this.inbox = inbox;
    this.socket = socket;
    for (int i = 1; i < MESSAGES_AHEAD; i++) {
      socket.request();
    }
  }

  /**
   * Starts it.
   *
   * @throws IOException if the pod is not there or not running
   */
  public static PodProcess start(
      Cluster cluster, String pod, String container, List<String> command, Mode mode)
      throws IOException, InterruptedException {
    URI uri =
        URI.create(
            "%s/api/v1/namespaces/%s/pods/%s/exec?stdin=true&stdout=true&%s&container=%s%s"
                .formatted(
                    cluster.server(),
                    cluster.namespace(),
                    pod,
                    mode.query,
                    container,
                    command.stream()
                        .map(word -> "&command=" + URLEncoder.encode(word, UTF_8))
                        .collect(joining())));
    Inbox inbox = new Inbox();
    try {
      WebSocket socket =
          cluster
              .kubernetes()
              .getHttpClient()
              .newWebSocketBuilder()
              .subprotocol(mode.protocol)
              .uri(uri)
              .connectTimeout(Cluster.REQUEST_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
              .buildAsync(inbox)
              .get();
      return new PodProcess(cluster, inbox, socket);
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof WebSocketHandshakeException refusal)) {
        throw cluster.explanation().of(e);
      }
      int code = refusal.getResponse().code();
      if (code == 401) {
        throw cluster.explanation().of(code, "", null, e);
      } else if (code == 403) {
        throw cluster.explanation().forbidden("run commands in pods (get and create pods/exec)");
      }
      throw new IOException("the pod " + pod + " does not take a command (code " + code + ")", e);
    }
  }

  /** Waits for the next piece. Empty when the command or the connection has ended. */
  public Optional<Piece> read(Duration patience) throws IOException {
    while (true) {
      ByteBuffer message = inbox.take(patience);
      if (!message.hasRemaining()) {
        inbox.messages.add(END);
        return Optional.empty();
      }
      socket.request();
      byte channel = message.get();
      if (channel == STATUS && message.hasRemaining()) {
        status =
            cluster
                .kubernetes()
                .getKubernetesSerialization()
                .unmarshal(UTF_8.decode(message).toString(), Status.class);
        inbox.messages.add(END);
      } else if ((channel == OUTPUT || channel == ERRORS) && message.hasRemaining()) {
        return Optional.of(new Piece(channel == ERRORS, message));
      }
    }
  }

  /** The command's exit code, once {@link #read} has come to the end. */
  public int exitCode() throws IOException {
    if (status == null) {
      throw new EOFException("the connection was lost");
    }
    int code = ExecWebSocketListener.parseExitCode(status);
    if (code < 0) {
      throw new IOException(status.getMessage());
    }
    return code;
  }

  public void write(byte[] bytes, int offset, int count, Duration patience) throws IOException {
    send(ByteBuffer.allocate(count + 1).put(INPUT).put(bytes, offset, count), patience);
  }

  public void endInput(Duration patience) throws IOException {
    send(ByteBuffer.allocate(2).put(CLOSE).put(INPUT), patience);
  }

  public void resize(int columns, int rows) throws IOException {
    byte[] size = ("{\"Width\":" + columns + ",\"Height\":" + rows + "}").getBytes(UTF_8);
    send(ByteBuffer.allocate(size.length + 1).put(RESIZE).put(size), Cluster.REQUEST_TIMEOUT);
  }

  /** Fabric8 does not pass on when a message has left, so this watches its queue. */
  private synchronized void send(ByteBuffer message, Duration patience) throws IOException {
    long start = System.nanoTime();
    while (socket.queueSize() > 0 && !inbox.ended) {
      long waited = System.nanoTime() - start;
      if (waited > patience.toNanos()) {
        throw new SocketTimeoutException(
            "the pod has taken nothing for " + patience.toSeconds() + " s");
      } else if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("interrupted");
      }
      LockSupport.parkNanos(Math.clamp(waited / 10, SEND_POLL_NANOS, LONGEST_SEND_POLL_NANOS));
    }
    if (inbox.ended || !socket.send(message.flip())) {
      throw new EOFException("the connection was lost");
    }
  }

  @Override
  public void close() {
    inbox.end();
    socket.sendClose(1000, "");
  }

  /** Holds no more than has been requested of the socket. */
  private static final class Inbox implements WebSocket.Listener {
    final BlockingQueue<ByteBuffer> messages = new LinkedBlockingQueue<>();
    volatile boolean ended;

    @Override
    public void onMessage(WebSocket socket, ByteBuffer message) {
      if (message.hasRemaining() && !ended) {
        messages.add(message);
      } else {
        socket.request();
      }
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason) {
      end();
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
      end();
    }

    void end() {
      ended = true;
      messages.add(END);
    }

    ByteBuffer take(Duration patience) throws IOException {
      try {
        ByteBuffer message = messages.poll(patience.toSeconds(), TimeUnit.SECONDS);
        if (message == null) {
          throw new SocketTimeoutException(
              "the pod has been silent for " + patience.toSeconds() + " s");
        }
        return message;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
    }
  }
}
