package dev.anole.runtime.coordinator;

import dev.anole.protocol.door.LogIndex;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Writes the job's output, on a thread of its own because its readers may be slow. Agents send more
 * only when earlier output is written, so that slowness reaches the ranks and memory stays bounded.
 */
final class JobLog {
  /** More than fit into a termination message. */
  private static final int MOST_RUNS = 50_000;

  /** Told of progress, on the log's thread. */
  interface Watcher {
    void written(int worker, Order.OutputWritten written);

    /** Nobody reads the log any more, or its disk is full. Later text is dropped. */
    void failed(IOException problem);
  }

  /** Something to do on the log's thread. */
  interface Task {
    void run() throws InterruptedException;
  }

  /** A stream, and whose unfinished line it ends in. */
  private static final class Sink {
    final OutputStream stream;
    LogIndex.@Nullable Run openLine;
    boolean failed;

    Sink(OutputStream stream) {
      this.stream = stream;
    }
  }

  private final BlockingQueue<Task> queue = new LinkedBlockingQueue<>();
  private final Deque<LogIndex.Run> runs = new ArrayDeque<>();
  private final Sink stdout;
  private final Sink stderr;
  private final LogFeed feed;
  private final Watcher watcher;
  private long lines;

  /** The two streams may be the same. */
  JobLog(OutputStream stdout, OutputStream stderr, LogFeed feed, Watcher watcher) {
    this.stdout = new Sink(stdout);
    this.stderr = stderr.equals(stdout) ? this.stdout : new Sink(stderr);
    this.feed = feed;
    this.watcher = watcher;
  }

  void run() throws InterruptedException {
    while (true) {
      queue.take().run();
    }
  }

  void print(int worker, RankName author, Event.Output output) {
    queue.add(
        () -> {
          write(author, output.stderr(), output.text());
          watcher.written(
              worker, new Order.OutputWritten(output.rank().isErrand(), output.number()));
        });
  }

  void say(String line) {
    queue.add(() -> write(RankName.ANOLE, true, Bytes.of("anole: " + line + "\n")));
  }

  /** Runs a task when all that has been queued so far is written. */
  void then(Task task) {
    queue.add(task);
  }

  /** For the log's thread, when both streams are the same and nothing more will be written. */
  LogIndex index() {
    if (stdout.openLine != null) {
      count(stdout.openLine, 1);
    }
    return new LogIndex(lines, List.copyOf(runs));
  }

  private void write(RankName author, boolean isError, Bytes text) throws InterruptedException {
    Sink sink = isError ? stderr : stdout;
    LogIndex.Run stream = new LogIndex.Run(author, isError, 0);
    LogIndex.Run open = sink.openLine;
    if (open != null && !open.equals(stream) && text.size() > 0) {
      put(sink, open, Bytes.of("\n"));
    }
    put(sink, stream, text);
    feed.add(lines, author, isError, text);
  }

  private void put(Sink sink, LogIndex.Run stream, Bytes text) {
    if (sink.failed || text.size() == 0) {
      return;
    }
    try {
      sink.stream.write(text.array());
    } catch (IOException e) {
      sink.failed = true;
      watcher.failed(e);
    }
    int ended = 0;
    for (byte letter : text.array()) {
      ended += letter == '\n' ? 1 : 0;
    }
    count(stream, ended);
    sink.openLine = text.array()[text.size() - 1] == '\n' ? null : stream;
  }

  private void count(LogIndex.Run stream, int more) {
    lines += more;
    LogIndex.Run last = runs.peekLast();
    boolean continues =
        last != null
            && last.author().equals(stream.author())
            && last.stderr() == stream.stderr()
            && last.lines() < Integer.MAX_VALUE - more;
    int run = more + (continues ? runs.removeLast().lines() : 0);
    if (run > 0) {
      runs.add(new LogIndex.Run(stream.author(), stream.stderr(), run));
    }
    if (runs.size() > MOST_RUNS) {
      runs.removeFirst();
    }
  }
}
