package dev.anole.protocol.door;

import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Wire;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Conversations between processes of one pod or machine. */
public final class UnixSockets {
  private UnixSockets() {}

  /** Serves one connection, which is closed when this returns or throws. */
  public interface Handler<I, O> {
    void serve(Conduit<I, O> conduit, java.io.Closeable connection)
        throws IOException, InterruptedException;
  }

  public static SocketChannel connect(Path socket) throws IOException {
    return SocketChannel.open(UnixDomainSocketAddress.of(socket));
  }

  public static <I, O> Conduit<I, O> converse(SocketChannel channel, Wire<I, O> wire)
      throws IOException {
    return Conduit.open(Channels.newInputStream(channel), Channels.newOutputStream(channel), wire);
  }

  /** Listens for as long as the program runs. */
  public static <I, O> void serve(Path socket, Wire<I, O> wire, Handler<I, O> handler)
      throws IOException {
    Files.deleteIfExists(socket);
    ServerSocketChannel server =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket));
    Thread.ofPlatform()
        .daemon()
        .name("door")
        .start(
            () -> {
              while (true) {
                try {
                  SocketChannel channel = server.accept();
                  Thread.ofPlatform()
                      .daemon()
                      .name("visitor")
                      .start(() -> serveOne(channel, wire, handler));
                } catch (IOException outOfDescriptors) {
                  LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
                }
              }
            });
  }

  private static <I, O> void serveOne(
      SocketChannel channel, Wire<I, O> wire, Handler<I, O> handler) {
    try (channel) {
      handler.serve(converse(channel, wire), channel);
    } catch (IOException | InterruptedException e) {
      // The visitor has gone.
    }
  }
}
