package dev.anole.eclipse.launch.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** What the user types for a job. Typing never blocks; one thread reads. */
public final class TypedInput extends InputStream {
  private static final byte[] END = new byte[0];

  private final BlockingQueue<byte[]> typed = new LinkedBlockingQueue<>();
  private final Runnable used;
  private InputStream unread = InputStream.nullInputStream();

  /** {@code used} hears of every line, and of the end. */
  public TypedInput(Runnable used) {
    this.used = used;
  }

  void type(String line) {
    typed.add((line + "\n").getBytes(UTF_8));
    used.run();
  }

  public void end() {
    typed.add(END);
    used.run();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int most) throws IOException {
    try {
      if (unread.available() == 0) {
        byte[] line = typed.take();
        if (line.length == 0) {
          typed.add(END);
        }
        unread = new ByteArrayInputStream(line);
      }
      return unread.read(bytes, offset, most);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }
}
