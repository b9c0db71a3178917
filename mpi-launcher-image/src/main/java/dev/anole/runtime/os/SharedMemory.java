package dev.anole.runtime.os;

import java.io.File;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Objects;

/** How the ranks of one worker can exchange data. */
public final class SharedMemory {
  /** MPICH and Intel MPI cannot be told to put these files elsewhere. */
  private static final List<String> SEGMENT_PREFIXES = List.of("mpich_", "Intel_MPI_");

  private static final int O_RDONLY_NONBLOCK_NOFOLLOW = 0x20800;
  private static final int F_SETSIG = 10;
  private static final int F_SETLEASE = 1024;
  private static final int F_WRLCK = 1;

  private SharedMemory() {}

  /** Whether {@code process_vm_readv} may be called, which many seccomp profiles forbid. */
  public static boolean allowsDirectCopy() {
    return Native.libc("process_vm_readv", Native.libc("getpid"), 0, 0, 0, 0, 0) == 0;
  }

  /**
   * Deletes the segments that killed ranks have left in a folder.
   *
   * @param since in milliseconds of the epoch; what is older is not ours
   */
  public static void deleteAbandonedSegments(File folder, long since) {
    for (String name : Objects.requireNonNullElse(folder.list(), new String[0])) {
      File file = new File(folder, name);
      if (isSegment(name) && file.lastModified() >= since && isUnused(file)) {
        file.delete();
      }
    }
  }

  private static boolean isSegment(String name) {
    for (String prefix : SEGMENT_PREFIXES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The kernel grants a write lease only if no process, in any pod, has the file open or mapped.
   */
  private static boolean isUnused(File file) {
    try (Arena arena = Arena.ofConfined()) {
      long path = Native.copy(arena, file.getPath());
      int descriptor = (int) Native.libc("open", path, O_RDONLY_NONBLOCK_NOFOLLOW);
      if (descriptor < 0) {
        return false;
      }
      // Whoever opens the file meanwhile has us signalled, and the usual SIGIO would be fatal.
      Native.libc("fcntl", descriptor, F_SETSIG, Signal.URG.number);
      boolean leased = (int) Native.libc("fcntl", descriptor, F_SETLEASE, F_WRLCK) == 0;
      Pipe.close(descriptor);
      return leased;
    }
  }
}
