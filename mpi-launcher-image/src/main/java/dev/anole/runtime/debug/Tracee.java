package dev.anole.runtime.debug;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.anole.runtime.os.Native;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * A process's main thread, held still by ptrace until {@link #close}. Only the thread that stopped
 * it may use it. The agent's reaper takes every wait status, so nothing here waits.
 */
final class Tracee implements AutoCloseable {
  private static final int PTRACE_DETACH = 17;
  private static final int PTRACE_GETSIGINFO = 0x4202;
  private static final int PTRACE_GETREGSET = 0x4204;
  private static final int PTRACE_SEIZE = 0x4206;
  private static final int PTRACE_INTERRUPT = 0x4207;
  private static final int PTRACE_EVENT_STOP = 128;
  private static final int NT_PRSTATUS = 1;
  private static final int SIGINFO_SIZE = 128;
  private static final int SI_CODE_OFFSET = 8;
  private static final int REGISTER_SET_SIZE = 512;
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(3);

  /**
   * Where the kernel's register set has DWARF's registers 0, 1, ..., and last the program counter.
   */
  private static final int[] DWARF_ORDER =
      "aarch64".equals(System.getProperty("os.arch"))
          ? IntStream.rangeClosed(0, 32).toArray()
          : new int[] {10, 12, 11, 5, 13, 14, 4, 19, 9, 8, 7, 6, 3, 2, 1, 0, 16};

  private final long pid;

  /** The signal that it was about to take when it stopped, or 0. */
  private final int heldSignal;

  private Tracee(long pid, int heldSignal) {
    this.pid = pid;
    this.heldSignal = heldSignal;
  }

  /** Sends no signal, so a process that was paused stays so, and its parent notices nothing. */
  static Tracee stop(long pid) throws IOException {
    if (!ptrace(PTRACE_SEIZE, pid, 0, 0) || !ptrace(PTRACE_INTERRUPT, pid, 0, 0)) {
      throw new IOException("it has ended, a debugger has it, or this machine forbids ptrace");
    }
    try (Arena arena = Arena.ofConfined()) {
      long info = Native.allocate(arena, SIGINFO_SIZE);
      long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
      while (!ptrace(PTRACE_GETSIGINFO, pid, 0, info)) {
        if (System.nanoTime() - deadline > 0) {
          throw new IOException("it is stuck in the kernel, as on a slow disk, or has just ended");
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
      }
      boolean forUs = Native.int32(info + SI_CODE_OFFSET) >> 8 == PTRACE_EVENT_STOP;
      return new Tracee(pid, forUs ? 0 : Native.int32(info));
    }
  }

  /** In DWARF's order, followed by the program counter. */
  long[] registers() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      long set = Native.allocate(arena, REGISTER_SET_SIZE);
      long vector = arena.allocateFrom(JAVA_LONG, set, REGISTER_SET_SIZE).address();
      if (!ptrace(PTRACE_GETREGSET, pid, NT_PRSTATUS, vector)) {
        throw new IOException("it has ended");
      }
      return Arrays.stream(DWARF_ORDER)
          .mapToLong(index -> Native.word(set + (long) index * Long.BYTES))
          .toArray();
    }
  }

  @Override
  public void close() {
    ptrace(PTRACE_DETACH, pid, 0, heldSignal);
  }

  private static boolean ptrace(int request, long pid, long address, long data) {
    return Native.libc("ptrace", request, pid, address, data) == 0;
  }
}
