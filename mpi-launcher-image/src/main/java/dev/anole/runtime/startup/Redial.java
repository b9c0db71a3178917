package dev.anole.runtime.startup;

import dev.anole.protocol.link.Conduit;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Paces the attempts to reach a peer, and reports each new kind of failure once. */
public final class Redial {
  private static final long SHORTEST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 500;

  private final Set<String> reported = new HashSet<>();
  private long pauseMillis = SHORTEST_PAUSE_MILLIS;

  private final Consumer<String> log;

  public Redial(Consumer<String> log) {
    this.log = log;
  }

  public Redial() {
    this(line -> System.err.println("anole: " + line));
  }

  public void succeeded() {
    reported.clear();
    pauseMillis = SHORTEST_PAUSE_MILLIS;
  }

  /** Waits before the next attempt, or ends the program if no attempt can succeed. */
  public void failed(String peer, IOException problem) throws InterruptedException {
    if (problem instanceof Conduit.VersionMismatch) {
      System.err.println(
          "anole: cannot talk to "
              + peer
              + ": "
              + problem.getMessage()
              + "; rebuild the image on this release of anole/mpi-launcher, or set runtime: Injected");
      System.exit(1);
    }
    String complaint = "cannot reach " + peer + " (" + problem + "); trying again";
    // One dropped connection is ordinary, and not worth a line in the job's log.
    if (pauseMillis == LONGEST_PAUSE_MILLIS && reported.add(complaint)) {
      log.accept(complaint);
    }
    Thread.sleep(pauseMillis);
    pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
  }
}
