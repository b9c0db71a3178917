package dev.anole.runtime.os;

import java.util.Set;

/**
 * Processes that have left their rank's group, as those under {@code timeout} or {@code setsid} do.
 */
public final class Strays {
  private Strays() {}

  /** Signals every descendant of this process that is in none of the groups. */
  public static void signal(Set<Integer> groups, Signal signal) {
    ProcessHandle.current()
        .descendants()
        .filter(process -> !groups.contains((int) Native.libc("getpgid", process.pid())))
        .forEach(stray -> Native.libc("kill", stray.pid(), signal.number));
  }
}
