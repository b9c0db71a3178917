package dev.anole.e2e.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A connection from the loopback address to the test cluster's API server, which can be pulled. */
public final class Cable implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicLong budget = new AtomicLong(Long.MAX_VALUE);
  private final AtomicInteger breaks = new AtomicInteger();
  private final Set<Socket> dead = ConcurrentHashMap.newKeySet();
  private volatile boolean out;

  /** Changes a kubeconfig in JSON so that it leads through this cable. */
  public Cable(Path kubeconfig) throws IOException {
    JsonNode config = new ObjectMapper().readTree(kubeconfig.toFile());
    URI server = URI.create(config.at("/clusters/0/cluster/server").asText());
    // The server's certificate does not name this end of the cable.
    ((ObjectNode) config.at("/clusters/0/cluster"))
        .removeAll()
        .put("server", "https://localhost:" + listener.getLocalPort())
        .put("insecure-skip-tls-verify", true);
    Files.writeString(kubeconfig, config.toString());
    Thread.ofPlatform().daemon().start(() -> serve(server));
  }

  /** Breaks the connections that there are. New ones can be made. */
  public void jerk() throws IOException {
    breaks.incrementAndGet();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  /** While it is out, no connection lasts. */
  public void setOut(boolean pulled) throws IOException {
    out = pulled;
    if (pulled) {
      jerk();
    }
  }

  /** The connections that there are stay open and carry nothing, as after a laptop has slept. */
  public void deaden() {
    dead.addAll(sockets);
  }

  /** Jerks it once, when so many more bytes have passed. */
  public void jerkAfter(long bytes) {
    budget.set(bytes);
  }

  public int breaks() {
    return breaks.get();
  }

  private void serve(URI server) {
    try {
      while (true) {
        Socket near = listener.accept();
        if (out) {
          near.close();
          continue;
        }
        Socket far = new Socket(server.getHost(), server.getPort());
        sockets.addAll(List.of(near, far));
        Thread.ofPlatform().daemon().start(() -> pass(near, far));
        Thread.ofPlatform().daemon().start(() -> pass(far, near));
      }
    } catch (IOException e) {
      // It has been closed.
    }
  }

  private void pass(Socket from, Socket to) {
    byte[] buffer = new byte[64 << 10];
    try {
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        to.getOutputStream().write(buffer, 0, dead.contains(from) ? 0 : count);
        if (budget.addAndGet(-count) < 0 && budget.getAndSet(Long.MAX_VALUE) < 0) {
          jerk();
        }
      }
    } catch (IOException e) {
      // One end has gone, and now so will the other.
    }
    try (from;
        Socket other = dead.contains(from) ? from : to) {
      sockets.removeAll(List.of(from, other));
    } catch (IOException e) {
      // It is closed already.
    }
  }

  /** Pulls it for good. */
  @Override
  public void close() throws IOException {
    listener.close();
    jerk();
  }
}
