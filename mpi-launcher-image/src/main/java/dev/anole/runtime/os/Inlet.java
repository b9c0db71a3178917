package dev.anole.runtime.os;

import java.io.IOException;
import java.lang.foreign.Arena;

/** A standard input for a child, and the means to write to it. */
public final class Inlet {
  private static final int O_NONBLOCK = 0x800;
  private static final int F_SETFL = 4;

  /** Makes {@link Launch} give the child /dev/null. */
  public static final int EMPTY = -1;

  private final Pipe pipe = Pipe.open();

  public Inlet() throws IOException {}

  /**
   * Opens the standard input of another process, or gives {@link #EMPTY}. A file is read from its
   * start, so a step that is run again reads the same.
   */
  public static int of(long pid) {
    try (Arena arena = Arena.ofConfined()) {
      // A named pipe would otherwise wait for a writer.
      int descriptor =
          (int)
              Native.libc(
                  "open",
                  Native.copy(arena, "/proc/" + pid + "/fd/0"),
                  O_NONBLOCK | Pipe.O_CLOEXEC);
      Native.libc("fcntl", descriptor, F_SETFL, 0);
      return descriptor;
    }
  }

  /** The launch that gets it closes it. */
  public int readEnd() {
    return pipe.readEnd();
  }

  /** Blocks until the pipe has taken it all. Returns false if nobody can read it any more. */
  public boolean write(byte[] bytes) {
    try (Arena arena = Arena.ofConfined()) {
      long start = Native.copy(arena, bytes);
      for (long done = 0; done < bytes.length; ) {
        long count = Native.libc("write", pipe.writeEnd(), start + done, bytes.length - done);
        if (count < 0) {
          return false;
        }
        done += count;
      }
      return true;
    }
  }

  public void end() {
    Pipe.close(pipe.writeEnd());
  }
}
