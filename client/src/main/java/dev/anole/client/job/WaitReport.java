package dev.anole.client.job;

import dev.anole.client.Patience;
import dev.anole.client.Progress;
import dev.anole.crds.JobPhase;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Tells what a job waits for. An obstacle that lasts is also noted, once. */
public final class WaitReport {
  /** A claim that is about to be bound looks like an obstacle for a moment. */
  private static final Duration LASTING = Duration.ofSeconds(3);

  private final Progress progress;
  private final Set<String> noted = new HashSet<>();
  private final Patience obstructed = new Patience();

  public WaitReport(Progress progress) {
    this.progress = progress;
  }

  /** Tells what keeps a job that has not ended from running. Returns whether anything does. */
  public boolean tell(JobState state) {
    boolean waits = state.phase() != JobPhase.RUNNING || state.obstacle().isPresent();
    tell(waits ? state.phase().text() + ": " + state.message() : "", state);
    return waits;
  }

  public void tell(String waiting, JobState state) {
    Optional<String> obstacle =
        state.job().getStatus() == null ? Optional.of(state.message()) : state.obstacle();
    if (obstacle.isEmpty()) {
      obstructed.restart();
    } else if (obstructed.hasLasted(LASTING) && noted.add(obstacle.get())) {
      progress.note(obstacle.get());
    }
    progress.waiting(waiting);
  }
}
