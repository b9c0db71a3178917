package dev.anole.runtime.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.function.Consumer;

/** The agent's end of a socket that a rank inherits, over which the two trade lines. */
public final class LineSocket {
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;
  private static final int MSG_DONTWAIT_NOSIGNAL = 0x40 | 0x4000;
  private static final int CHUNK = 4096;

  /** More than the kernel lets one argument of a program be. */
  private static final int LONGEST_LINE = 256 << 10;

  private final int ours;
  private final int theirs;
  private boolean closed;

  public LineSocket() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      long ends = Native.allocate(arena, 2 * Integer.BYTES);
      if ((int) Native.libc("socketpair", AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        throw new IOException(Pipe.NONE_LEFT);
      }
      ours = Native.int32(ends);
      theirs = Native.int32(ends + Integer.BYTES);
    }
  }

  /** The descriptor for the rank. */
  public int otherEnd() {
    return theirs;
  }

  /** Call once the rank has it, or has failed to start. */
  public void closeOtherEnd() {
    Pipe.close(theirs);
  }

  /** Passes on each line until the rank is gone or sends an endless one, and then closes. */
  public void serve(Consumer<String> reader) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try (Arena arena = Arena.ofConfined()) {
      long buffer = Native.allocate(arena, CHUNK);
      long count;
      while (line.size() <= LONGEST_LINE
          && (count = Native.libc("read", ours, buffer, CHUNK)) > 0) {
        for (byte next : Native.bytes(buffer, count)) {
          if (next == '\n') {
            reader.accept(line.toString(UTF_8));
            line.reset();
          } else {
            line.write(next);
          }
        }
      }
    }
    synchronized (this) {
      closed = true;
      Pipe.close(ours);
    }
  }

  /** Never blocks: a rank that waits for each answer always has room for it. */
  public synchronized void send(String line) {
    if (!closed) {
      byte[] bytes = (line + "\n").getBytes(UTF_8);
      try (Arena arena = Arena.ofConfined()) {
        Native.libc("send", ours, Native.copy(arena, bytes), bytes.length, MSG_DONTWAIT_NOSIGNAL);
      }
    }
  }
}
