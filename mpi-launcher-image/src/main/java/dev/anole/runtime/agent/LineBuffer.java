package dev.anole.runtime.agent;

import dev.anole.protocol.link.Bytes;
import java.io.ByteArrayOutputStream;

/** Holds back a stream's unfinished line, so that the lines of different ranks never mix. */
final class LineBuffer {
  /** A longer line is passed on in pieces, and another rank's line may then break it. */
  static final int LONGEST_WHOLE_LINE = 1 << 20;

  private ByteArrayOutputStream held = new ByteArrayOutputStream();

  /** Returns what can be passed on now, which may be nothing. */
  Bytes add(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    if (end == 0) {
      held.writeBytes(bytes);
      return held.size() > LONGEST_WHOLE_LINE ? flush() : Bytes.EMPTY;
    }
    held.write(bytes, 0, end);
    Bytes lines = flush();
    held.write(bytes, end, bytes.length - end);
    return lines;
  }

  boolean holdsText() {
    return held.size() > 0;
  }

  Bytes flush() {
    Bytes all = Bytes.of(held.toByteArray());
    held = new ByteArrayOutputStream();
    return all;
  }
}
