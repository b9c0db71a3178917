package dev.anole.protocol.door;

import dev.anole.protocol.door.Backtrace.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a backtrace's frames apart: the user's, MPI's, and the rest. */
final class StackFrames {
  /** Stands for a call whose name the library's symbols do not show. */
  private static final String SOME_CALL = "MPI";

  private static final Pattern C_BINDING = Pattern.compile("P?MPIX?_[A-Z][a-z]\\w*");

  /** An entry point under any of its names: PMPI_Recv, mpi_recv_, mpi_recv_f08ts_, ompi_recv_f. */
  private static final Pattern ANY_BINDING =
      Pattern.compile("(?i)(?:p|o(?=.*_f$))?(mpix?)_(\\w+?)(?:_f|_f08|_f08ts)?_*");

  private StackFrames() {}

  /**
   * What stays the same while a rank waits. The inside of an MPI call, where a rank spins through
   * the progress engine, becomes one frame with the call's name. What calls {@code main} is left
   * out, and libraries lose their folders, which may differ between workers.
   */
  static List<Frame> essence(List<Frame> backtrace) {
    List<Frame> frames = new ArrayList<>();
    for (Frame frame : backtrace) {
      String library = frame.library().substring(frame.library().lastIndexOf('/') + 1);
      Frame plain = new Frame(frame.function(), frame.file(), frame.line(), library);
      if (isMpi(plain)) {
        String call = callName(plain).orElse(callSoFar(frames));
        frames.clear();
        frames.add(new Frame(call, "", 0, library));
      } else if (!plain.function().isEmpty()
          || frames.isEmpty()
          || !plain.equals(frames.getLast())) {
        frames.add(plain);
      }
      if (frame.function().equals("main")) {
        break;
      }
    }
    // The interpreter's frames say nothing of the Python program.
    for (int i = 0; i < frames.size(); i++) {
      if (isPython(frames.get(i))) {
        frames.set(i, new Frame("Python", "", 0, frames.get(i).library()));
        return List.copyOf(frames.subList(0, i + 1));
      }
    }
    return List.copyOf(frames);
  }

  static boolean isPython(Frame frame) {
    return frame.library().matches("python[0-9.]*|libpython.*");
  }

  /** Goes by the function too, for a program that has MPI linked in statically. */
  static boolean isMpi(Frame frame) {
    return frame.library().matches("libmpi(ch|fort|cxx|chfort|_\\w+)?\\.so.*")
        || C_BINDING.matcher(frame.function()).matches();
  }

  /** Leaves out inlined system headers, and glibc's own sources where its debug files are there. */
  static boolean isUsersSource(Frame frame) {
    return frame.line() > 0
        && !frame.file().matches("/usr/(include|lib)/.*")
        && !frame.library().matches("lib(c|m|pthread|stdc\\+\\+|gfortran|gomp)[.-].*");
  }

  private static String callSoFar(List<Frame> frames) {
    return !frames.isEmpty() && isMpi(frames.getFirst()) ? frames.getFirst().function() : SOME_CALL;
  }

  private static Optional<String> callName(Frame frame) {
    Matcher name = ANY_BINDING.matcher(frame.function());
    if (!name.matches()) {
      return Optional.empty();
    }
    String verb = name.group(2);
    return Optional.of(
        (name.group(1) + "_" + verb.charAt(0)).toUpperCase(Locale.ROOT)
            + verb.substring(1).toLowerCase(Locale.ROOT));
  }
}
