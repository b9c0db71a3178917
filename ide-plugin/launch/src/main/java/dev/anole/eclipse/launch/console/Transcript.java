package dev.anole.eclipse.launch.console;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.door.RankName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The latest lines of a console, numbered from 0. Writers never wait for the display, which takes
 * what it has time for; so a flood slows neither the job nor the workbench.
 */
final class Transcript {
  static final int MOST_LINES = 20_000;
  static final int MOST_CHARACTERS = 2_000_000;

  private static final int MOST_AUTHORS = 1000;

  /**
   * Some lines in a row.
   *
   * @param oldest the number of the oldest line that is still kept
   * @param start the number of the first of {@code lines}
   * @param more whether others follow them
   */
  record Slice(long oldest, long start, List<Line> lines, boolean more) {}

  private final Runnable changed;
  private final @Nullable Line[] ring = new Line[MOST_LINES];
  private final Set<RankName> authors = new HashSet<>();
  private long oldest;
  private long next;
  private long dropped;
  private int characters;
  private boolean hasOutput;

  Transcript(Runnable changed) {
    this.changed = changed;
  }

  /** Takes the place of the last line if that is open. */
  void put(Line line) {
    synchronized (this) {
      if (next > oldest && at(next - 1).open()) {
        characters -= at(--next).text().length();
      }
      characters += line.text().length();
      while (next - oldest == MOST_LINES || characters > MOST_CHARACTERS) {
        characters -= at(oldest).text().length();
        dropped += at(oldest).kind() == Line.Kind.NOTE ? 0 : 1;
        ring[index(oldest++)] = null;
      }
      ring[index(next++)] = line;
      hasOutput |= line.kind() == Line.Kind.OUTPUT || line.kind() == Line.Kind.ERROR;
      if (line.hasRank() && authors.size() < MOST_AUTHORS) {
        authors.add(line.author());
      }
    }
    changed.run();
  }

  /** From line {@code number} on, or from the oldest if that one is gone. */
  synchronized Slice from(long number, int mostLines, int mostCharacters) {
    long start = Math.max(number, oldest);
    List<Line> lines = new ArrayList<>();
    for (int size = 0;
        start + lines.size() < next && lines.size() < mostLines && size < mostCharacters; ) {
      lines.add(at(start + lines.size()));
      size += lines.getLast().text().length();
    }
    return new Slice(oldest, start, lines, start + lines.size() < next);
  }

  void clear() {
    synchronized (this) {
      Arrays.fill(ring, null);
      oldest = next;
      characters = 0;
      dropped = 0;
    }
    changed.run();
  }

  synchronized void countAsDropped(long lines) {
    dropped += lines;
  }

  synchronized long dropped() {
    return dropped;
  }

  /** Whether the job itself has written anything. */
  synchronized boolean hasOutput() {
    return hasOutput;
  }

  synchronized List<RankName> authors() {
    return List.copyOf(authors);
  }

  private Line at(long number) {
    return requireNonNull(ring[index(number)]);
  }

  private static int index(long number) {
    return (int) (number % MOST_LINES);
  }
}
