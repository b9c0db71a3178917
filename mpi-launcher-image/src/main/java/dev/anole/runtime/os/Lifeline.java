package dev.anole.runtime.os;

import java.io.IOException;
import java.lang.foreign.Arena;

/**
 * Makes ranks die with their agent, however it dies. Only the agent can write to this pipe, and
 * each rank holds a read end that has the kernel send its process group SIGKILL when the pipe ends.
 *
 * <p>One pipe serves all ranks, so that they die in the same instant. If they died in turn, the
 * second death would hit the repair of the first, which Open MPI may not survive.
 */
public final class Lifeline {
  private static final int F_SETFL = 4;
  private static final int F_SETOWN = 8;
  private static final int F_SETSIG = 10;
  private static final int O_RDONLY = 0;
  private static final int O_ASYNC = 0x2000;

  private final Pipe pipe = Pipe.open();

  public Lifeline() throws IOException {}

  /** Opened anew rather than duplicated, since duplicates would share one process group. */
  int newReadEnd() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      long path = Native.copy(arena, "/proc/self/fd/" + pipe.readEnd());
      int descriptor = (int) Native.libc("open", path, O_RDONLY);
      if (descriptor < 0) {
        throw new IOException(Pipe.NONE_LEFT);
      }
      return descriptor;
    }
  }

  static void tie(int readEnd, int processGroup) {
    Native.libc("fcntl", readEnd, F_SETOWN, -processGroup);
    Native.libc("fcntl", readEnd, F_SETSIG, Signal.KILL.number);
    Native.libc("fcntl", readEnd, F_SETFL, O_ASYNC);
  }
}
