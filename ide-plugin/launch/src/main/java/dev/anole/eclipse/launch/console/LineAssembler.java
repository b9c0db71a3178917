package dev.anole.eclipse.launch.console;

import dev.anole.client.log.JobLog;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the lines of a {@link Transcript} of a log's entries. Any thread may call it. */
final class LineAssembler {
  /** Painting takes time for every letter of a line, in sight or not. */
  static final int LONGEST_LINE = 1000;

  static final String ANOLE_PREFIX = "anole: ";

  private record Stream(RankName author, boolean stderr) {}

  private final Transcript transcript;
  private final Map<Stream, PlainText> unfinished = new HashMap<>();
  private final StringBuilder line = new StringBuilder();
  private @Nullable Stream writer;
  private long cutOff;
  private boolean returned;
  private boolean begun;

  LineAssembler(Transcript transcript) {
    this.transcript = transcript;
  }

  synchronized void write(LogEntry entry) {
    if (entry.isGap()) {
      if (!begun && entry.at().epoch() <= 1) {
        transcript.countAsDropped(entry.line());
      }
      add(Line.Kind.NOTE, entry.text().text());
    } else if (entry.text().size() > 0) {
      write(new Stream(entry.author(), entry.stderr()), entry.text().array());
    }
    begun = true;
  }

  /** Whole lines that are not the job's own. */
  synchronized void add(Line.Kind kind, String text) {
    finishLine();
    for (String each : text.isEmpty() ? List.of("") : text.lines().toList()) {
      String kept = each.substring(0, Math.min(each.length(), LONGEST_LINE));
      transcript.put(
          new Line(RankName.ANOLE, kind, kept + cutMark(each.length() - kept.length()), false));
    }
  }

  private void write(Stream stream, byte[] bytes) {
    if (!stream.equals(writer)) {
      finishLine();
    }
    PlainText decoder = unfinished.computeIfAbsent(stream, unused -> new PlainText());
    String text = decoder.decode(bytes);
    if (decoder.isAtRest()) {
      unfinished.remove(stream);
    }
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter == '\n') {
        publish(stream, false);
      } else {
        take(letter);
      }
    }
    if (!line.isEmpty() || writer != null) {
      publish(stream, true);
    }
  }

  /** As on a terminal, a progress bar overwrites itself. */
  private void take(char letter) {
    if (letter == '\r') {
      returned = true;
      return;
    } else if (returned) {
      startOver();
    }
    if (letter == '\b') {
      line.setLength(cutOff > 0 ? line.length() : Math.max(0, line.length() - 1));
    } else if (line.length() < LONGEST_LINE || (cutOff == 0 && Character.isLowSurrogate(letter))) {
      line.append(letter);
    } else {
      cutOff++;
    }
  }

  private void finishLine() {
    if (writer != null) {
      publish(writer, false);
    }
  }

  private void publish(Stream stream, boolean open) {
    String text = line + cutMark(cutOff);
    transcript.put(new Line(stream.author, kind(stream, text), text, open));
    writer = open ? stream : null;
    if (!open) {
      startOver();
    }
  }

  private void startOver() {
    line.setLength(0);
    cutOff = 0;
    returned = false;
  }

  private static Line.Kind kind(Stream stream, String text) {
    if (stream.author.equals(RankName.ANOLE)
        || (stream.author.equals(JobLog.UNKNOWN_AUTHOR) && text.startsWith(ANOLE_PREFIX))) {
      return Line.Kind.ANOLE;
    }
    // The echo of a compiler's command line would look like a failure.
    boolean echo = stream.author.rank() < 0 && text.startsWith("+ mpi");
    return stream.stderr && !echo ? Line.Kind.ERROR : Line.Kind.OUTPUT;
  }

  private static String cutMark(long count) {
    return count == 0 ? "" : String.format(Locale.ROOT, " … (%,d more characters)", count);
  }
}
