package dev.anole.client.watch;

import dev.anole.client.Backoff;
import dev.anole.client.Patience;
import dev.anole.client.connection.Visit;
import dev.anole.client.job.Doors;
import dev.anole.client.job.Pods;
import dev.anole.protocol.door.Layout;
import dev.anole.protocol.files.Trouble;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Keeps asking one launcher which ranks run where. No resource tells that. */
final class LayoutFollower implements AutoCloseable {
  private static final Duration ASK_EVERY = Duration.ofMillis(250);
  private static final Duration TRY_AGAIN = Duration.ofSeconds(1);

  /** Each try starts a process in the launcher's pod. */
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

  /**
   * The layout, or else why not. A first failure is usually only the job's end, and has no words.
   */
  record Answer(Optional<Layout> layout, String trouble) {
    static final Answer NONE = new Answer(Optional.empty(), "");
  }

  private final Backoff pauses = new Backoff(TRY_AGAIN, LONGEST_PAUSE);
  private final Doors doors;
  private final int epoch;
  private final Runnable onChange;
  private final Thread thread;
  private volatile boolean closed;
  private volatile Answer answer = Answer.NONE;
  private boolean failing;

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

  Answer answer() {
    return answer;
  }

  private void run() {
    try {
      while (!closed) {
        try {
          follow();
        } catch (IOException | RuntimeException e) {
          set(new Answer(Optional.empty(), failing ? Trouble.describe(e) : ""));
          failing = true;
          Thread.sleep(pauses.next());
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
        set(new Answer(Optional.of(visit.door().layout()), ""));
        failing = false;
        Thread.sleep(ASK_EVERY);
      }
    }
  }

  private void set(Answer latest) {
    if (!latest.equals(answer)) {
      answer = latest;
      onChange.run();
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
  }
}
