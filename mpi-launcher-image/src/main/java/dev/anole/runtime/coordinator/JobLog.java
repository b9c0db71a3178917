package dev.anole.runtime.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.runtime.message.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Writes the job's output, on a thread of its own because its reader may be slow. Agents send more
 * only when earlier output is written, so that slowness reaches the ranks and memory stays bounded.
 */
final class JobLog {
  /** Told of progress, on the log's thread. */
  interface Watcher {
    void written(int worker, long number);

    /** Nobody reads the log any more, or its disk is full. Later text is dropped. */
    void failed(IOException problem);
  }

  /** A stream, and whose unfinished line it ends in. */
  private static final class Sink {
    final OutputStream stream;
    @Nullable Object openLineOf;
    boolean failed;

    Sink(OutputStream stream) {
      this.stream = stream;
    }
  }

  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
  private final Sink stdout;
  private final Sink stderr;
  private final Watcher watcher;

  JobLog(OutputStream stdout, OutputStream stderr, Watcher watcher) {
    this.stdout = new Sink(stdout);
    this.stderr = new Sink(stderr);
    this.watcher = watcher;
  }

  void run() throws InterruptedException {
    while (true) {
      queue.take().run();
    }
  }

  void print(int worker, Event.Output output) {
    queue.add(
        () -> {
          write(output.stderr() ? stderr : stdout, output.rank(), output.text().array());
          watcher.written(worker, output.number());
        });
  }

  void say(String line) {
    queue.add(() -> write(stderr, this, ("anole: " + line + "\n").getBytes(UTF_8)));
  }

  /** Runs an action when all that has been queued so far is written. */
  void then(Runnable action) {
    queue.add(action);
  }

  private void write(Sink sink, Object author, byte[] text) {
    if (sink.failed || text.length == 0) {
      return;
    }
    try {
      if (sink.openLineOf != null && !sink.openLineOf.equals(author)) {
        sink.stream.write('\n');
      }
      sink.stream.write(text);
      sink.openLineOf = text[text.length - 1] == '\n' ? null : author;
    } catch (IOException e) {
      sink.failed = true;
      watcher.failed(e);
    }
  }
}
