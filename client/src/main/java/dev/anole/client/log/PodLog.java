package dev.anole.client.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.LogIndex;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * What Kubernetes still has of an ended launcher's log, copied to a file. The kubelet drops the
 * start of a long log, so its lines are numbered from the end, which the index knows.
 */
record PodLog(Path file, Optional<LogIndex> index) {
  private static final int LONGEST_PIECE = 1 << 20;
  private static final byte[] ANOLE_PREFIX = "anole: ".getBytes(UTF_8);

  /** Whether it has every line after {@code from}, and knows who wrote each. */
  boolean hasAllAfter(Position from) throws IOException {
    if (index.isEmpty()) {
      return false;
    }
    long wanted = index.get().lines() - from.line();
    return survey(from).lines >= wanted
        && index.get().runs().stream().mapToLong(LogIndex.Run::lines).sum() >= wanted;
  }

  /** Passes on what follows {@code from}, which is a place in this launcher's log. */
  void replay(Position from, Consumer<LogEntry> reader) throws IOException {
    Survey survey = survey(from);
    long dropped = Math.max(0, index.map(LogIndex::lines).orElse(0L) - survey.lines);
    if (index.isEmpty() && from.line() > 0 && !survey.hasLastLine) {
      reader.accept(
          LogEntry.gap(
              from.cursor(),
              from.line(),
              "the launcher died, and Kubernetes has kept only a part of its log"));
      return;
    } else if (dropped > from.line()) {
      reader.accept(
          LogEntry.gap(
              from.cursor(),
              dropped,
              "Kubernetes has dropped "
                  + (dropped - from.line())
                  + " lines of the launcher's log; a job with output keeps them all"));
    }
    Authors authors = new Authors(index);
    long whole = dropped;
    int skip = dropped > from.line() ? 0 : from.openBytes();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (byte[] piece = readPiece(in); piece.length > 0; piece = readPiece(in)) {
        long number = whole + 1;
        whole += endsLine(piece) ? 1 : 0;
        if (number > from.line()) {
          int shown = Math.min(skip, piece.length - (endsLine(piece) ? 1 : 0));
          skip = endsLine(piece) ? 0 : skip - shown;
          LogIndex.Run run = authors.of(number, piece);
          reader.accept(
              new LogEntry(
                  from.cursor(),
                  whole,
                  run.author(),
                  run.stderr(),
                  Bytes.of(Arrays.copyOfRange(piece, shown, piece.length))));
        }
      }
    }
  }

  /** {@code hasLastLine} says that the line last read is where it would be if none were dropped. */
  private record Survey(long lines, boolean hasLastLine) {}

  private Survey survey(Position from) throws IOException {
    long lines = 0;
    boolean hasLastLine = false;
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (byte[] piece = readPiece(in); piece.length > 0; piece = readPiece(in)) {
        if (endsLine(piece) && ++lines == from.line()) {
          hasLastLine =
              from.lastLine() == 0 || from.lastLine() == Position.checksum(piece, 0, piece.length);
        }
      }
    }
    return new Survey(lines, hasLastLine);
  }

  /** A line, or a part of a huge or unfinished one. */
  private static byte[] readPiece(InputStream in) throws IOException {
    ByteArrayOutputStream piece = new ByteArrayOutputStream();
    for (int value = 0;
        value != '\n' && piece.size() < LONGEST_PIECE && (value = in.read()) >= 0; ) {
      piece.write(value);
    }
    return piece.toByteArray();
  }

  private static boolean endsLine(byte[] piece) {
    return piece[piece.length - 1] == '\n';
  }

  /** The index's runs, by the number of their first lines. */
  private static final class Authors {
    private final NavigableMap<Long, LogIndex.Run> runs = new TreeMap<>();

    Authors(Optional<LogIndex> index) {
      long next = index.map(LogIndex::lines).orElse(0L) + 1;
      for (LogIndex.Run run : index.map(LogIndex::runs).orElse(List.of()).reversed()) {
        next -= run.lines();
        runs.putIfAbsent(next, run);
      }
    }

    LogIndex.Run of(long line, byte[] text) {
      Map.Entry<Long, LogIndex.Run> known = runs.floorEntry(line);
      if (known != null) {
        return known.getValue();
      }
      boolean ours = Arrays.mismatch(text, ANOLE_PREFIX) == ANOLE_PREFIX.length;
      return new LogIndex.Run(ours ? RankName.ANOLE : JobLog.UNKNOWN_AUTHOR, ours, 1);
    }
  }
}
