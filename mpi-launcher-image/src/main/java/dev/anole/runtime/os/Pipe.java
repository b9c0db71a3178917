package dev.anole.runtime.os;

import java.io.IOException;
import java.lang.foreign.Arena;

/** The two descriptors of a pipe. Neither is inherited unless a child is given it. */
record Pipe(int readEnd, int writeEnd) {
  private static final int O_RDWR = 2;
  private static final int O_NOCTTY = 0x100;
  static final int O_CLOEXEC = 0x80000;
  static final String NONE_LEFT = "the worker has no file descriptors left";
  private static final int TCSANOW = 0;
  private static final int TERMIOS_SIZE = 64;
  private static final int LONGEST_TERMINAL_NAME = 64;

  static Pipe open() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      long ends = Native.allocate(arena, 2 * Integer.BYTES);
      if ((int) Native.libc("pipe2", ends, O_CLOEXEC) != 0) {
        throw new IOException(NONE_LEFT);
      }
      return new Pipe(Native.int32(ends), Native.int32(ends + Integer.BYTES));
    }
  }

  /**
   * A raw pseudo-terminal, as mpirun gives its ranks: C libraries write to one line by line, but
   * hold back what goes to a pipe. Where terminals have run out, a pipe has to do.
   */
  static Pipe openTerminal() throws IOException {
    int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
    int master = (int) Native.libc("posix_openpt", flags);
    if (master < 0) {
      return open();
    }
    try (Arena arena = Arena.ofConfined()) {
      long name = Native.allocate(arena, LONGEST_TERMINAL_NAME);
      Native.libc("unlockpt", master);
      Native.libc("ptsname_r", master, name, LONGEST_TERMINAL_NAME);
      int slave = (int) Native.libc("open", name, flags);
      if (slave < 0) {
        close(master);
        return open();
      }
      long modes = Native.allocate(arena, TERMIOS_SIZE);
      Native.libc("tcgetattr", slave, modes);
      Native.libc("cfmakeraw", modes);
      Native.libc("tcsetattr", slave, TCSANOW, modes);
      return new Pipe(master, slave);
    }
  }

  static void close(int descriptor) {
    Native.libc("close", descriptor);
  }
}
