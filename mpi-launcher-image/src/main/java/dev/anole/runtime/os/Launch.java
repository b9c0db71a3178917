package dev.anole.runtime.os;

import dev.anole.protocol.link.Bytes;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.List;

/**
 * How to start a process. {@code ProcessBuilder} will not do: it offers no process group, terminal
 * or extra descriptor, and it resets SIGPIPE. Only calls that glibc has long had are used, since
 * the image is the user's.
 *
 * @param directory empty for the one that the agent started in
 * @param input a descriptor for its standard input, which the start closes; or {@link Inlet#EMPTY}
 * @param inherited a descriptor that the process keeps, under the same number
 * @param ignoreSigpipe whether the process should survive writing to a dead peer
 */
public record Launch(
    List<String> command,
    Environment environment,
    String directory,
    int input,
    int inherited,
    boolean ignoreSigpipe) {

  private static final int ENOENT = 2;
  private static final int X_OK = 1;
  private static final int O_RDONLY = 0;
  private static final int O_PATH_CLOEXEC = 0x200000 | Pipe.O_CLOEXEC;
  private static final long SIG_IGN = 1;
  private static final int SET_GROUP_DEFAULTS_AND_MASK = 0x02 | 0x04 | 0x08;

  /** Covers {@code posix_spawnattr_t}, {@code posix_spawn_file_actions_t} and {@code sigset_t}. */
  private static final int OPAQUE_SIZE = 512;

  private static final int HOME =
      (int) Native.libc("open", Native.copy(Arena.global(), "."), O_PATH_CLOEXEC);

  /** The program cannot be run. */
  public static final class Failure extends IOException {
    private static final long serialVersionUID = 1;
    private final boolean notFound;

    Failure(String message, boolean notFound) {
      super(message);
      this.notFound = notFound;
    }

    public boolean notFound() {
      return notFound;
    }
  }

  int spawn(int stdout, int stderr, int lifeline) throws Failure {
    try (Arena arena = Arena.ofConfined()) {
      // The child takes the agent's directory; the agent itself uses only absolute paths.
      Native.libc("fchdir", HOME);
      if (!directory.isEmpty() && (int) Native.libc("chdir", Native.copy(arena, directory)) != 0) {
        throw new Failure("cannot enter the directory " + directory, false);
      }
      long pid = Native.allocate(arena, Integer.BYTES);
      long actions = descriptorActions(arena, stdout, stderr, lifeline);
      long attributes = attributes(arena);
      long arguments = Native.copy(arena, command.stream().map(Bytes::of).toList());
      long variables = Native.copy(arena, environment.settings());
      long program = Native.copy(arena, onOwnPath(arena, command.getFirst()));
      int error =
          (int)
              Native.libc("posix_spawnp", pid, program, actions, attributes, arguments, variables);
      if (error == ENOENT) { // As mpirun does, look in the working directory after PATH.
        error =
            (int)
                Native.libc("posix_spawn", pid, program, actions, attributes, arguments, variables);
      }
      Native.libc("posix_spawn_file_actions_destroy", actions);
      if (error != 0) {
        String why = Native.string(Native.libc("strerror", error));
        throw new Failure("cannot run " + command.getFirst() + ": " + why, error == ENOENT);
      }
      return Native.int32(pid);
    }
  }

  /** {@code posix_spawnp} knows only the agent's PATH, and a script may have exported another. */
  private String onOwnPath(Arena arena, String program) {
    if (!program.contains("/")) {
      for (String folder : environment.get("PATH").orElse("").split(":", -1)) {
        String file = folder + "/" + program;
        if (!folder.isEmpty() && mayRun(arena, file) && !mayRun(arena, file + "/.")) {
          return file;
        }
      }
    }
    return program;
  }

  private static boolean mayRun(Arena arena, String path) {
    return (int) Native.libc("access", Native.copy(arena, path), X_OK) == 0;
  }

  private long descriptorActions(Arena arena, int stdout, int stderr, int lifeline) {
    long actions = Native.allocate(arena, OPAQUE_SIZE);
    Native.libc("posix_spawn_file_actions_init", actions);
    if (input == Inlet.EMPTY) {
      Native.libc(
          "posix_spawn_file_actions_addopen",
          actions,
          0,
          Native.copy(arena, "/dev/null"),
          O_RDONLY,
          0);
    } else {
      Native.libc("posix_spawn_file_actions_adddup2", actions, input, 0);
    }
    Native.libc("posix_spawn_file_actions_adddup2", actions, stdout, 1);
    Native.libc("posix_spawn_file_actions_adddup2", actions, stderr, 2);

    // The JVM and libpmix leave their sockets open across exec.
    for (int descriptor : Descriptors.open()) {
      if (descriptor > 2 && descriptor != lifeline && descriptor != inherited) {
        Native.libc("posix_spawn_file_actions_addclose", actions, descriptor);
      }
    }
    return actions;
  }

  private long attributes(Arena arena) {
    long attributes = Native.allocate(arena, OPAQUE_SIZE);
    long defaulted = Native.allocate(arena, OPAQUE_SIZE);
    Native.libc("sigfillset", defaulted);
    if (ignoreSigpipe) {
      Native.libc("signal", Signal.PIPE.number, SIG_IGN); // This, unlike a handler, survives exec.
      Native.libc("sigdelset", defaulted, Signal.PIPE.number);
    }
    Native.libc("posix_spawnattr_init", attributes);
    Native.libc("posix_spawnattr_setsigdefault", attributes, defaulted);
    Native.libc("posix_spawnattr_setsigmask", attributes, Native.allocate(arena, OPAQUE_SIZE));
    Native.libc("posix_spawnattr_setflags", attributes, SET_GROUP_DEFAULTS_AND_MASK);
    return attributes;
  }
}
