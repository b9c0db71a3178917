package dev.anole.client.job;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.connection.Entrance;
import dev.anole.client.connection.Visit;
import dev.anole.protocol.door.Input;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.link.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sends a stream to a job's standard input, through any lost connection and any new launcher. */
public final class InputFeeder implements AutoCloseable {
  private final Entrance launcher;
  private final InputStream input;
  private final boolean typed;
  private final Progress progress;
  private final Thread thread = Thread.ofPlatform().daemon().name("input").unstarted(this::run);
  private volatile @Nullable Visit visit;
  private volatile boolean closed;

  /** {@code typed} says that a person is at a terminal. */
  public static InputFeeder start(
      Entrance launcher, InputStream input, boolean typed, Progress progress) {
    InputFeeder feeder = new InputFeeder(launcher, input, typed, progress);
    feeder.thread.start();
    return feeder;
  }

  private InputFeeder(Entrance launcher, InputStream input, boolean typed, Progress progress) {
    this.launcher = launcher;
    this.input = input;
    this.typed = typed;
    this.progress = progress;
  }

  private void run() {
    byte[] buffer = new byte[Input.LARGEST];
    try {
      if (typed) {
        feed(Bytes.EMPTY, false); // So that prompts are shown before the first answer.
      }
      for (int count; (count = read(buffer)) >= 0; ) {
        feed(Bytes.of(Arrays.copyOf(buffer, count)), false);
      }
      feed(Bytes.EMPTY, true);
    } catch (Transfer.Refusal e) {
      progress.note("the job takes no more input: " + e.getMessage());
    } catch (InterruptedException e) {
      // The job has ended, or the user has left.
    } finally {
      leave();
    }
  }

  private int read(byte[] buffer) {
    try {
      return input.read(buffer);
    } catch (IOException e) {
      if (!closed) {
        progress.note("the job's input ends here, because it cannot be read: " + e.getMessage());
      }
      return -1;
    }
  }

  private void feed(Bytes data, boolean last) throws Transfer.Refusal, InterruptedException {
    Input piece =
        new Input(java.util.concurrent.ThreadLocalRandom.current().nextLong(), data, last, typed);
    for (Patience patience = new Patience(); !closed; patience.pause()) {
      try {
        Visit open = visit;
        if (open == null) {
          open = launcher.enter();
          visit = open;
        }
        open.door().feed(piece);
        return;
      } catch (Transfer.Refusal e) {
        throw e;
      } catch (IOException | Problem e) {
        leave(); // Whoever follows the job reports what is wrong, and closes this.
      }
    }
    throw new InterruptedException();
  }

  private void leave() {
    Visit open = visit;
    visit = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      // It is broken already.
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    leave();
  }
}
