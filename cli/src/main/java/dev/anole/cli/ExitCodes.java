package dev.anole.cli;

import dev.anole.client.Problem;
import java.util.stream.IntStream;

/** The command's own exit codes, listed in docs/cli.md. Those from 66 to 78 follow sysexits.h. */
final class ExitCodes {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int NO_SUCH_JOB = 66;
  static final int UNREACHABLE = 69;

  /** The job may still be running, and {@code anole attach} resumes. */
  static final int DETACHED = 75;

  static final int DENIED = 77;
  static final int NOT_SET_UP = 78;
  static final int INTERRUPTED = 130;
  static final int BROKEN_PIPE = 141;

  private ExitCodes() {}

  static int firstFailure(int... codes) {
    return IntStream.of(codes).filter(code -> code != OK).findFirst().orElse(OK);
  }

  static int of(Problem problem) {
    return switch (problem.kind()) {
      case BAD_INPUT -> BAD_INPUT;
      case NO_SUCH_JOB -> NO_SUCH_JOB;
      case UNREACHABLE -> UNREACHABLE;
      case NOT_LOGGED_IN, FORBIDDEN -> DENIED;
      case NOT_SET_UP -> NOT_SET_UP;
      case FAILED -> FAILED;
    };
  }
}
