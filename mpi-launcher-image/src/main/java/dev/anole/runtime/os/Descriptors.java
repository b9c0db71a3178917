package dev.anole.runtime.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;

/** This process's open files, also those that libraries have opened. */
public final class Descriptors {
  private static final int IPPROTO_TCP = 6;
  private static final int TCP_NODELAY = 1;

  private Descriptors() {}

  static int[] open() {
    String[] names = requireNonNull(new File("/proc/self/fd").list());
    int[] descriptors = new int[names.length];
    Arrays.setAll(descriptors, i -> Integer.parseInt(names[i]));
    return descriptors;
  }

  /** Whether a process's descriptor is a pipe or a socket, whose bytes pass only once. */
  public static boolean isStream(long pid, int descriptor) {
    try {
      BasicFileAttributes file =
          Files.readAttributes(
              Path.of("/proc/" + pid + "/fd/" + descriptor), BasicFileAttributes.class);
      return file.isOther() && !target(Long.toString(pid), descriptor).startsWith("/dev/");
    } catch (IOException closed) {
      return false;
    }
  }

  /** Such as "/dev/pts/3" or "pipe:[71]"; empty if the process has no such descriptor. */
  static String target(String process, int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process + "/fd/" + descriptor)).toString();
    } catch (IOException closed) {
      return "";
    }
  }

  /** Turns Nagle's algorithm off for every TCP socket, and so for all that they later accept. */
  public static void sendWithoutDelay() {
    try (Arena arena = Arena.ofConfined()) {
      long on = arena.allocateFrom(JAVA_INT, 1).address();
      for (int descriptor : open()) {
        Native.libc("setsockopt", descriptor, IPPROTO_TCP, TCP_NODELAY, on, Integer.BYTES);
      }
    }
  }
}
