package dev.anole.runtime.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The kernel's limits on the memory of this worker. */
public final class MemoryLimits {
  private static final int RLIMIT_MEMLOCK = 8;
  private static final long RLIM_INFINITY = -1;

  /** A container sees its own cgroup at the top: under version 2, and under version 1. */
  private static final List<String> COUNTERS =
      List.of("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control");

  private static final String KILLS = "oom_kill ";

  private MemoryLimits() {}

  /** How much more the container's processes may allocate. Caches do not count: they give way. */
  public static long headroom() {
    return Math.min(
        headroom("/sys/fs/cgroup/", "memory.max", "anon", "shmem"),
        headroom("/sys/fs/cgroup/memory/", "memory.limit_in_bytes", "total_rss", "total_shmem"));
  }

  private static long headroom(String group, String limit, String... counters) {
    try {
      long room = Long.parseLong(Files.readString(Path.of(group + limit)).strip());
      for (String line : Files.readAllLines(Path.of(group + "memory.stat"))) {
        String[] nameAndValue = line.split(" ", 2);
        room -= List.of(counters).contains(nameAndValue[0]) ? Long.parseLong(nameAndValue[1]) : 0;
      }
      return room;
    } catch (IOException | NumberFormatException noLimit) {
      return Long.MAX_VALUE;
    }
  }

  /** RDMA pins its buffers, so ranks get the highest limit on that which this process may set. */
  public static void allowAllLocking() {
    try (Arena arena = Arena.ofConfined()) {
      long limits = Native.allocate(arena, 2 * Long.BYTES);
      Native.libc("getrlimit", RLIMIT_MEMLOCK, limits);
      for (long limit : new long[] {Native.word(limits + Long.BYTES), RLIM_INFINITY}) {
        Native.MEMORY.set(JAVA_LONG, limits, limit);
        Native.MEMORY.set(JAVA_LONG, limits + Long.BYTES, limit);
        Native.libc("setrlimit", RLIMIT_MEMLOCK, limits); // The second needs CAP_SYS_RESOURCE.
      }
    }
  }

  /** How many processes the kernel has killed here for memory; 0 if it does not say. */
  public static long outOfMemoryKills() {
    for (String counters : COUNTERS) {
      try {
        for (String line : Files.readAllLines(Path.of(counters))) {
          if (line.startsWith(KILLS)) {
            return Long.parseLong(line.substring(KILLS.length()));
          }
        }
      } catch (IOException e) {
        // The other version is in use, or neither.
      }
    }
    return 0;
  }
}
