package dev.anole.runtime.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;

/** The reading ends of a child's standard output and error. */
public final class ChildOutput {
  private static final int CHUNK = 64 << 10;

  /** More than pipes hold. It stops a daemon that the child left behind from writing for ever. */
  private static final int MOST_BYTES_AFTER_END = 4 << 20;

  private static final int PAUSE_MILLIS = 100;

  private static final int POLLFD_SIZE = 8;
  private static final int POLLFD_EVENTS = 4;
  private static final int POLLFD_REVENTS = 6;
  private static final short POLLIN = 1;
  private static final int STDERR = 1;
  private static final int END_NOTICE = 2;

  private final int[] descriptors;

  /** Takes what was read. It may block, which in time blocks the child. */
  public interface Sink {
    void accept(boolean stderr, byte[] bytes) throws InterruptedException;

    /** Whether it wants {@link #paused} called if the child now writes nothing for a moment. */
    boolean awaitsPause();

    void paused() throws InterruptedException;
  }

  ChildOutput(int stdout, int stderr, int endNotice) {
    descriptors = new int[] {stdout, stderr, endNotice};
  }

  /** Reads until the child has ended and all that it wrote has been passed on. */
  public void drainTo(Sink sink) throws InterruptedException {
    try (Arena arena = Arena.ofConfined()) {
      long buffer = Native.allocate(arena, CHUNK);
      long watched = Native.allocate(arena, (long) descriptors.length * POLLFD_SIZE);
      for (int i = 0; i < descriptors.length; i++) {
        Native.MEMORY.set(JAVA_INT, entry(watched, i), descriptors[i]);
        Native.MEMORY.set(JAVA_SHORT, entry(watched, i) + POLLFD_EVENTS, POLLIN);
      }
      boolean ended = false;
      for (long afterEnd = 0; afterEnd < MOST_BYTES_AFTER_END; ) {
        int ready =
            (int)
                Native.libc(
                    "poll",
                    watched,
                    descriptors.length,
                    ended ? 0 : sink.awaitsPause() ? PAUSE_MILLIS : -1);
        if (ready == 0 && ended) {
          break;
        } else if (ready == 0) {
          sink.paused();
        }
        for (int i = 0; ready > 0 && i < descriptors.length; i++) {
          if (Native.MEMORY.get(JAVA_SHORT, entry(watched, i) + POLLFD_REVENTS) == 0) {
            continue;
          }
          long count = Native.libc("read", descriptors[i], buffer, CHUNK);
          if (count > 0) {
            afterEnd += ended ? count : 0;
            sink.accept(i == STDERR, Native.bytes(buffer, count));
          } else {
            Native.MEMORY.set(JAVA_INT, entry(watched, i), -1); // Poll skips such entries.
            ended |= i == END_NOTICE;
          }
        }
      }
    } finally {
      for (int descriptor : descriptors) {
        Pipe.close(descriptor);
      }
    }
  }

  private static long entry(long array, int index) {
    return array + (long) index * POLLFD_SIZE;
  }
}
