package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.client.log.JobLog;
import dev.anole.client.log.Position;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.files.Trouble;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** Writes a job's log to the command's own two streams, byte for byte. */
final class LogPrinter implements JobLog.Sink {
  /** As in {@code anole logs JOB | head}. */
  static final class ReaderGone extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final OutputStream stdout = new FileOutputStream(FileDescriptor.out);
  private final OutputStream stderr = new FileOutputStream(FileDescriptor.err);
  private final Console console;

  private final ReentrantLock turn = new ReentrantLock(true);

  private volatile Position position;
  private String lastRemark = "";

  LogPrinter(Position from, Console console) {
    this.position = from;
    this.console = console;
  }

  @Override
  public void accept(LogEntry entry, Position after) {
    byte[] text = entry.text().array();
    turn.lock();
    try {
      if (text.length > 0) {
        console.setLineOpen(true);
        console.clearStatus();
        (entry.stderr() ? stderr : stdout).write(text);
        console.setLineOpen(text[text.length - 1] != '\n');
      }
      position = after;
      lastRemark = entry.author().equals(RankName.ANOLE) ? entry.text().text() : lastRemark;
    } catch (IOException e) {
      // Java tells the cause only in words.
      if (Trouble.describe(e).toLowerCase(Locale.ROOT).contains("pipe")) {
        throw new ReaderGone();
      }
      throw Problem.failed("cannot print the job's output: " + Trouble.describe(e));
    } finally {
      turn.unlock();
    }
  }

  /** Holds the log back between two entries. False if it is stuck in one. */
  boolean pause() {
    try {
      return turn.tryLock(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      return false;
    }
  }

  void resume() {
    turn.unlock();
  }

  /** How far the log has been printed. */
  Position position() {
    return position;
  }

  boolean hasJustSaid(String message) {
    return lastRemark.contains(message);
  }
}
