package dev.anole.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The terminal's input, which goes to the job except while the command asks a question of its own.
 */
final class Keyboard extends InputStream {
  private static final Duration RETRY = Duration.ofMillis(200);
  private static final byte[] END = new byte[0];

  private final BlockingQueue<byte[]> forJob = new LinkedBlockingQueue<>();
  private volatile @Nullable CompletableFuture<String> answer;
  private InputStream unread = InputStream.nullInputStream();
  private boolean started;

  /** Takes the next line that is typed. The end of input gives null. */
  synchronized CompletableFuture<String> ask() {
    CompletableFuture<String> asked = new CompletableFuture<>();
    answer = asked;
    start();
    return asked;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int most) throws IOException {
    start();
    try {
      if (unread.available() == 0) {
        unread = new ByteArrayInputStream(forJob.take());
      }
      return unread.read(bytes, offset, most);
    } catch (InterruptedException e) {
      throw new java.io.InterruptedIOException();
    }
  }

  private synchronized void start() {
    if (!started) {
      started = true;
      Thread.ofPlatform().daemon().name("keyboard").start(this::listen);
    }
  }

  /**
   * A terminal can be read again after Ctrl-D, and after a time in the background, when it fails.
   */
  private void listen() {
    // Unlike System.in, this gives one line at a time, so an answer takes no input along.
    InputStream terminal = new FileInputStream(FileDescriptor.in);
    byte[] buffer = new byte[4096];
    boolean ended = false;
    while (true) {
      try {
        int count = terminal.read(buffer);
        CompletableFuture<String> asked = answer;
        boolean answered =
            asked != null && asked.complete(count < 0 ? null : new String(buffer, 0, count, UTF_8));
        if (!answered && !ended) {
          ended = count < 0;
          forJob.add(ended ? END : Arrays.copyOf(buffer, count));
        } else if (count < 0) {
          LockSupport.parkNanos(RETRY.toNanos());
        }
      } catch (IOException e) {
        LockSupport.parkNanos(RETRY.toNanos());
      }
    }
  }
}
