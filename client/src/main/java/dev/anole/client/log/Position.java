package dev.anole.client.log;

import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.LogEntry.Cursor;
import java.util.zip.CRC32C;

/**
 * How much of a job's log has been read. Doors count entries, and a pod's log only has lines, so
 * this has both.
 *
 * @param line how many whole lines of the launcher's own log
 * @param lastLine the checksum of the last of those, by which it is known again
 * @param openBytes how much of the line after it
 */
public record Position(Cursor cursor, long line, int lastLine, int openBytes) {
  public static final Position START = new Position(Cursor.START, 0, 0, 0);

  /** The end of a launcher's log, which the next one's follows. */
  static Position endOf(int epoch) {
    return new Position(new Cursor(epoch, Long.MAX_VALUE), 0, 0, 0);
  }

  /** The first launcher that may have more. */
  int nextEpoch() {
    return cursor.epoch() == 0 || cursor.number() == Long.MAX_VALUE
        ? cursor.epoch() + 1
        : cursor.epoch();
  }

  /** The same place, as that launcher's log counts it. */
  Position in(int epoch) {
    return epoch == cursor.epoch() ? this : new Position(new Cursor(epoch, 0), 0, 0, 0);
  }

  Position after(LogEntry entry) {
    Position before = in(entry.at().epoch());
    byte[] text = entry.text().array();
    int end = lineStart(text, text.length);
    if (end == 0) {
      return new Position(
          entry.at(), entry.line(), before.lastLine, before.openBytes + text.length);
    }
    int start = lineStart(text, end - 1);
    boolean whole = !entry.isGap() && (start > 0 || before.openBytes == 0);
    return new Position(
        entry.at(), entry.line(), whole ? checksum(text, start, end) : 0, text.length - end);
  }

  /** Container runtimes may drop the carriage return before a line's end, so those do not count. */
  static int checksum(byte[] text, int start, int end) {
    CRC32C checksum = new CRC32C();
    for (int at = start; at < end; at++) {
      if (text[at] != '\r') {
        checksum.update(text[at]);
      }
    }
    return (int) checksum.getValue();
  }

  private static int lineStart(byte[] text, int from) {
    int at = from;
    while (at > 0 && text[at - 1] != '\n') {
      at--;
    }
    return at;
  }
}
