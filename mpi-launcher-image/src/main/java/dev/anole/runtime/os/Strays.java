package dev.anole.runtime.os;

import java.util.List;
import java.util.Set;

/**
 * Processes that have left their rank's group, as those under {@code timeout} or {@code setsid} do.
 */
public final class Strays {
  private Strays() {}

  /**
   * Signals every descendant of this process that is in none of the groups. Returns whether there
   * was any.
   *
   * @param spared groups whose members' descendants are left alone too
   */
  public static boolean signal(Set<Integer> groups, Set<Integer> spared, Signal signal) {
    List<ProcessHandle> strays =
        ProcessHandle.current()
            .descendants()
            .filter(process -> !groups.contains(groupOf(process)) && !descendsFrom(process, spared))
            .toList();
    strays.forEach(stray -> Native.libc("kill", stray.pid(), signal.number));
    return !strays.isEmpty();
  }

  private static boolean descendsFrom(ProcessHandle process, Set<Integer> groups) {
    if (groups.isEmpty() || process.equals(ProcessHandle.current())) {
      return false;
    }
    // Without a parent it has just ended, and its number may no longer be its own.
    return groups.contains(groupOf(process))
        || process.parent().map(parent -> descendsFrom(parent, groups)).orElse(true);
  }

  private static int groupOf(ProcessHandle process) {
    return (int) Native.libc("getpgid", process.pid());
  }
}
