package dev.anole.runtime.startup;

import dev.anole.protocol.manager.RuntimeEnvironment;
import java.io.IOException;
import java.io.OutputStream;

/** The threads of a runtime program. */
public final class Daemons {
  /** The exit code for a fault in Anole itself: EX_SOFTWARE. */
  private static final int INTERNAL_ERROR = 70;

  private Daemons() {}

  /** The body of a thread that nothing interrupts. */
  public interface Body {
    void run() throws IOException, InterruptedException;
  }

  /** Makes a failure on any thread end the program, which would otherwise limp on or hang. */
  public static void dieTogether() {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, problem) -> {
          System.err.print("anole: internal error in " + thread.getName() + ": ");
          problem.printStackTrace(System.err);
          Runtime.getRuntime().halt(INTERNAL_ERROR);
        });
  }

  public static void start(String name, Body body) {
    Thread.ofPlatform()
        .daemon()
        .name(name)
        .start(
            () -> {
              try {
                body.run();
              } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
              }
            });
  }

  /** If asked to, ties this program's life to that of whoever holds its standard input. */
  public static void tether(Runnable whenCut) {
    if (Settings.optional(RuntimeEnvironment.TETHERED).isPresent()) {
      start(
          "tether",
          () -> {
            System.in.transferTo(OutputStream.nullOutputStream());
            whenCut.run();
          });
    }
  }
}
