package dev.anole.runtime.model;

import java.util.List;
import java.util.Set;

/**
 * How a process ended.
 *
 * @param signal the one that killed it, or 0 if it exited with {@code code}
 * @param outOfMemory whether the kernel killed it, or the child that it waited for, for memory
 */
public record ExitStatus(int code, int signal, boolean outOfMemory) {
  private static final int KILLED = 128 + 9;

  private static final List<String> SIGNALS =
      List.of(
          "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV", "USR2",
          "PIPE", "ALRM", "TERM", "STKFLT", "CHLD", "CONT", "STOP", "TSTP", "TTIN", "TTOU", "URG",
          "XCPU", "XFSZ");
  private static final Set<String> CRASHES =
      Set.of("SIGILL", "SIGABRT", "SIGBUS", "SIGFPE", "SIGSEGV");

  public ExitStatus(int code, int signal) {
    this(code, signal, false);
  }

  /** Whether this is how a kill for memory looks. */
  public boolean wasKilled() {
    return shellCode() == KILLED;
  }

  /** Reads the status that {@code waitpid} reports. */
  public static ExitStatus ofWait(int status) {
    return new ExitStatus((status >> 8) & 0xff, status & 0x7f);
  }

  public boolean signalled() {
    return signal != 0;
  }

  /** Whether the process brought its death upon itself. */
  public boolean crashed() {
    return CRASHES.contains(signalName());
  }

  /** The number that a shell would show. */
  public int shellCode() {
    return signalled() ? 128 + signal : code;
  }

  private String signalName() {
    return signal >= 1 && signal <= SIGNALS.size()
        ? "SIG" + SIGNALS.get(signal - 1)
        : "signal " + signal;
  }

  /** Completes "rank 3 ...". */
  @Override
  public String toString() {
    String how = signalled() ? "was killed by " + signalName() : "exited with code " + code;
    return outOfMemory ? "ran out of memory (OOMKilled), and " + how : how;
  }
}
