package dev.anole.runtime.os;

import dev.anole.runtime.model.ExitStatus;
import java.lang.foreign.Arena;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Waits for every child, and for the orphans of children, as a container's first process must. */
public final class Reaper {
  private static final int PR_SET_CHILD_SUBREAPER = 36;
  private static final int P_ALL = 0;
  private static final int STOPPED = 0x7f;
  private static final int SIGINFO_SIZE = 128;
  private static final int ENDED_NO_HANG_NO_REAP = 0x4 | 0x1 | 0x1000000;

  /** Without ranks, only a visitor's leftovers can become children, and those can wait. */
  private static final long IDLE_SECONDS = 10;

  private final Semaphore newChildren = new Semaphore(0);

  /** Called on the reaper's thread, for orphans too. */
  public interface Mourner {
    void reaped(int pid, ExitStatus status);
  }

  public Reaper() {
    Native.libc("prctl", PR_SET_CHILD_SUBREAPER, 1);
  }

  /** Whether any process is left, since every orphan becomes a child. */
  public static boolean hasChildren() {
    try (Arena arena = Arena.ofConfined()) {
      return (int)
              Native.libc(
                  "waitid", P_ALL, 0, Native.allocate(arena, SIGINFO_SIZE), ENDED_NO_HANG_NO_REAP)
          == 0;
    }
  }

  public void childStarted() {
    newChildren.release();
  }

  /** Never returns. */
  public void reap(Mourner mourner) throws InterruptedException {
    long status = Native.allocate(Arena.global(), Integer.BYTES);
    while (true) {
      int pid = (int) Native.libc("waitpid", -1, status, 0);
      if (pid > 0) {
        // A process whose stack the agent reads is reported when it stops, and lives on.
        if ((Native.int32(status) & 0xff) != STOPPED) {
          mourner.reaped(pid, ExitStatus.ofWait(Native.int32(status)));
        }
      } else if (newChildren.tryAcquire(IDLE_SECONDS, TimeUnit.SECONDS)) {
        newChildren.drainPermits();
      }
    }
  }
}
