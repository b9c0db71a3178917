package dev.anole.protocol.door;

import dev.anole.protocol.link.Bytes;

/**
 * A piece of a job's log: whole lines, unless it is a prompt, a stream's last text or part of a
 * huge line. Stores keep these on disk.
 *
 * @param line how many whole lines its launcher's own log has once it is written
 */
public record LogEntry(Cursor at, long line, RankName author, boolean stderr, Bytes text) {
  /** A place in a job's log. Each launcher numbers its entries from 1. */
  public record Cursor(int epoch, long number) implements Comparable<Cursor> {
    public static final Cursor START = new Cursor(0, 0);

    @Override
    public int compareTo(Cursor other) {
      return epoch == other.epoch
          ? Long.compare(number, other.number)
          : Integer.compare(epoch, other.epoch);
    }
  }

  /** The start of the text of an entry that stands for entries that are lost. */
  private static final String GAP = "anole: some output is missing here";

  /** Stands for the lost entries up to {@code at}. */
  public static LogEntry gap(Cursor at, long line, String why) {
    return new LogEntry(at, line, RankName.ANOLE, true, Bytes.of(GAP + ": " + why + "\n"));
  }

  public boolean isGap() {
    return author.equals(RankName.ANOLE) && text.text().startsWith(GAP);
  }
}
