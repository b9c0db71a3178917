package dev.anole.client.log;

import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.link.Bytes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Holds back all but the last lines, until it is released; from then on it passes everything. */
public final class Tail implements JobLog.Sink {
  private record Line(LogEntry entry, Position after) {}

  private final int most;
  private final JobLog.Sink next;
  private final Deque<Line> lines = new ArrayDeque<>();
  private boolean released;

  public Tail(int most, JobLog.Sink next) {
    this.most = most;
    this.next = next;
  }

  @Override
  public void accept(LogEntry entry, Position after) {
    if (released) {
      next.accept(entry, after);
      return;
    }
    byte[] text = entry.text().array();
    for (int start = 0, end = 1; end <= text.length; end++) {
      if (text[end - 1] == '\n' || end == text.length) {
        Bytes line = Bytes.of(Arrays.copyOfRange(text, start, end));
        lines.add(
            new Line(
                new LogEntry(entry.at(), entry.line(), entry.author(), entry.stderr(), line),
                after));
        start = end;
      }
      if (lines.size() > most) {
        lines.remove();
      }
    }
  }

  public void release() {
    released = true;
    lines.forEach(line -> next.accept(line.entry, line.after));
    lines.clear();
  }
}
