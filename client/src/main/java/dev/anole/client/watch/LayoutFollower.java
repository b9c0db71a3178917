package dev.anole.client.watch;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.connection.Visit;
import dev.anole.client.job.Doors;
import dev.anole.client.job.Pods;
import dev.anole.protocol.door.Layout;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Keeps asking one launcher which ranks run where. No resource tells that. */
final class LayoutFollower implements AutoCloseable {
  private static final Duration ASK_EVERY = Duration.ofMillis(250);
  private static final Duration TRY_AGAIN = Duration.ofSeconds(1);

  private final Doors doors;
  private final int epoch;
  private final Runnable onChange;
  private final Thread thread;
  private volatile boolean closed;
  private volatile Optional<Layout> layout = Optional.empty();

  LayoutFollower(Doors doors, int epoch, Runnable onChange) {
    this.doors = doors;
    this.epoch = epoch;
    this.onChange = onChange;
    thread = Thread.ofPlatform().daemon().name("anole-ranks").unstarted(this::run);
  }

  LayoutFollower start() {
    thread.start();
    return this;
  }

  int epoch() {
    return epoch;
  }

  Optional<Layout> layout() {
    return layout;
  }

  private void run() {
    try {
      while (!closed) {
        try {
          follow();
        } catch (IOException | Problem e) {
          set(Optional.empty()); // The ranks then show as the job's timeline has them.
          if (e instanceof Problem known && known.kind() == Problem.Kind.FORBIDDEN) {
            return;
          }
          Thread.sleep(TRY_AGAIN);
        }
      }
    } catch (InterruptedException byClose) {
      // Nobody looks any more.
    }
  }

  private void follow() throws IOException, InterruptedException {
    for (Patience start = new Patience();
        doors.launcherPod(epoch).filter(Pods::isRunning).isEmpty(); ) {
      start.pause();
    }
    try (Visit visit = doors.enterLauncher(epoch)) {
      while (!closed) {
        set(Optional.of(visit.door().layout()));
        Thread.sleep(ASK_EVERY);
      }
    }
  }

  private void set(Optional<Layout> latest) {
    if (!latest.equals(layout)) {
      layout = latest;
      onChange.run();
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
  }
}
