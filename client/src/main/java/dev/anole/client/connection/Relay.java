package dev.anole.client.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.manager.RuntimeLayout;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/** Reaches the door in a pod, through a program there that joins it to its standard streams. */
public final class Relay {
  private static final int LONGEST_COMPLAINT = 500;

  /** A file's chunk and its length go as one message. */
  private static final int SEND_BUFFER = 256 << 10;

  private final PodProcess process;
  private final Duration patience;
  private final StringBuilder complaint = new StringBuilder();

  private Relay(PodProcess process, Duration patience) {
    this.process = process;
    this.patience = patience;
  }

  /** After {@code patience} without a byte, the connection counts as lost. */
  public static Visit enter(Cluster cluster, String pod, String container, Duration patience)
      throws IOException, InterruptedException {
    List<String> command = RuntimeLayout.IN_IMAGE.command(RuntimeLayout.Program.RELAY);
    PodProcess process = PodProcess.start(cluster, pod, container, command, PodProcess.Mode.PIPE);
    Relay relay = new Relay(process, patience);
    try {
      return new Visit(
          Door.open(relay.new From(), new BufferedOutputStream(relay.new To(), SEND_BUFFER)),
          process);
    } catch (IOException e) {
      process.close();
      throw e;
    }
  }

  private final class From extends InputStream {
    private ByteBuffer unread = ByteBuffer.allocate(0);

    @Override
    public int read() throws IOException {
      fill();
      return Byte.toUnsignedInt(unread.get());
    }

    @Override
    public int read(byte[] bytes, int offset, int most) throws IOException {
      if (most > 0) {
        fill();
      }
      int count = Math.min(most, unread.remaining());
      unread.get(bytes, offset, count);
      return count;
    }

    @Override
    public int available() {
      return unread.remaining();
    }

    /** A door never ends a conversation, so the end of the stream is always an error. */
    private void fill() throws IOException {
      while (!unread.hasRemaining()) {
        PodProcess.Piece piece = process.read(patience).orElseThrow(this::lost);
        if (!piece.stderr()) {
          unread = piece.bytes();
        } else if (complaint.length() < LONGEST_COMPLAINT) {
          complaint.append(UTF_8.decode(piece.bytes()));
        }
      }
    }

    private IOException lost() {
      return new IOException(
          complaint.toString().strip().lines().findFirst().orElse("the connection was lost"));
    }
  }

  private final class To extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      for (int sent = 0; sent < count; sent += SEND_BUFFER) {
        process.write(bytes, offset + sent, Math.min(SEND_BUFFER, count - sent), patience);
      }
    }
  }
}
