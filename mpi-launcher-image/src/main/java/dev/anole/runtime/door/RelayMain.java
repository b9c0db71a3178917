package dev.anole.runtime.door;

import dev.anole.protocol.door.UnixSockets;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.time.Duration;

/** Joins its standard input and output to the door of this pod, for a client's exec. */
public final class RelayMain {
  /** The container may have started only just now. */
  private static final Duration WAIT_FOR_DOOR = Duration.ofSeconds(10);

  /** A client that vanishes may leave its exec open for ever. */
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

  private static final int CHUNK = 256 << 10;

  private static volatile long lastMoved = System.nanoTime();

  private RelayMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Daemons.dieTogether();
    SocketChannel door = connect();
    Daemons.start(
        "in",
        () -> {
          copy(new FileInputStream(FileDescriptor.in).getChannel(), door);
          door.shutdownOutput(); // The door's last word may still be on its way.
        });
    Daemons.start(
        "out",
        () -> {
          copy(door, new FileOutputStream(FileDescriptor.out).getChannel());
          Runtime.getRuntime().halt(0);
        });
    while (System.nanoTime() - lastMoved < LONGEST_SILENCE.toNanos()) {
      Thread.sleep(Duration.ofSeconds(10));
    }
  }

  private static SocketChannel connect() throws InterruptedException {
    while (true) {
      try {
        return UnixSockets.connect(Settings.door());
      } catch (IOException e) {
        if (System.nanoTime() - lastMoved > WAIT_FOR_DOOR.toNanos()) {
          System.err.println("anole: this pod's door is not open: " + e.getMessage());
          System.exit(1);
        }
        Thread.sleep(20);
      }
    }
  }

  private static void copy(ReadableByteChannel from, WritableByteChannel to) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(CHUNK);
    try {
      while (from.read(buffer.clear()) >= 0) {
        for (buffer.flip(); buffer.hasRemaining(); ) {
          to.write(buffer);
        }
        lastMoved = System.nanoTime();
      }
    } catch (IOException closed) {
      // That ends the copy as the end of its input does.
    }
  }
}
