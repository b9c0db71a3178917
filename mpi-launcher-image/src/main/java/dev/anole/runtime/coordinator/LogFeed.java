package dev.anole.runtime.coordinator;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Conduit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * The latest entries of the job's log, for the store and for clients that follow it. A reader that
 * is slow holds the writer back, and so the ranks; one that stands still is passed by.
 */
final class LogFeed {
  private static final long CAPACITY = 8 << 20;
  private static final int OVERHEAD_PER_ENTRY = 150;
  private static final int MOST_AT_ONCE = 64;
  private static final long PATIENCE_MILLIS = 15_000;

  /** How long the log's start is kept for a reader that is known to be on its way. */
  private static final long ARRIVAL_MILLIS = 20_000;

  /** Who reads. */
  enum Kind {
    CLIENT,
    STORE
  }

  private static final class Reader {
    final Kind kind;
    long taken;
    long patientUntil;

    Reader(Kind kind, long taken, long patientUntil) {
      this.kind = kind;
      this.taken = taken;
      this.patientUntil = patientUntil;
    }
  }

  private final int epoch;
  private final LongSupplier clock;
  private final NavigableMap<Long, LogEntry> entries = new TreeMap<>();
  private final Set<Reader> readers = new HashSet<>();
  private final Map<Kind, Reader> expected = new EnumMap<>(Kind.class);
  private final Set<Kind> endedFor = EnumSet.noneOf(Kind.class);
  private long count;
  private long used;
  private long lastDroppedLine;

  LogFeed(int epoch, LongSupplier clock) {
    this.epoch = epoch;
    this.clock = clock;
  }

  synchronized void expect(Kind kind) {
    if (readers.stream().noneMatch(reader -> reader.kind == kind)) {
      Reader standIn = new Reader(kind, 0, clock.getAsLong() + ARRIVAL_MILLIS);
      expected.put(kind, standIn);
      readers.add(standIn);
    }
  }

  synchronized void add(long line, RankName author, boolean stderr, Bytes text)
      throws InterruptedException {
    count++;
    entries.put(count, new LogEntry(new LogEntry.Cursor(epoch, count), line, author, stderr, text));
    used += text.size() + OVERHEAD_PER_ENTRY;
    notifyAll();
    while (used > CAPACITY) {
      long oldest = entries.firstKey();
      awaitReaders(reader -> reader.taken < oldest);
      LogEntry dropped = requireNonNull(entries.remove(oldest));
      used -= dropped.text().size() + OVERHEAD_PER_ENTRY;
      lastDroppedLine = dropped.line();
    }
  }

  /** Readers of this kind are told that the log is complete, once they have it all. */
  synchronized void endFor(Kind kind) {
    endedFor.add(kind);
    notifyAll();
  }

  /** Ends it for clients, and waits for them to have it all. */
  synchronized void close() throws InterruptedException {
    endFor(Kind.CLIENT);
    awaitReaders(reader -> reader.kind == Kind.CLIENT);
  }

  /** Returns when the reader has confirmed the last entry that it is to get. */
  void serve(Kind kind, ToDoor.ReadLog request, Conduit<ToDoor, FromDoor> visitor)
      throws IOException, InterruptedException {
    LogEntry.Cursor after = request.after();
    Reader reader =
        enter(
            kind,
            after.epoch() < epoch ? 0 : after.epoch() == epoch ? after.number() : Long.MAX_VALUE,
            request.toTheEnd());
    try {
      long last = request.toTheEnd() ? Long.MAX_VALUE : latest();
      for (Optional<List<LogEntry>> batch = take(reader, last);
          batch.isPresent();
          batch = take(reader, last)) {
        for (LogEntry entry : batch.get()) {
          visitor.queue(new FromDoor.Log(entry));
          moved(reader);
        }
        if (batch.get().isEmpty()) {
          visitor.queue(new FromDoor.Alive());
        }
        visitor.out().flush();
      }
      visitor.send(new FromDoor.Done());
      visitor.receive();
    } finally {
      leave(reader);
    }
  }

  private synchronized long latest() {
    return count;
  }

  private synchronized Reader enter(Kind kind, long taken, boolean isExpected) {
    if (isExpected) {
      readers.remove(expected.remove(kind));
    }
    Reader reader = new Reader(kind, taken, clock.getAsLong() + PATIENCE_MILLIS);
    readers.add(reader);
    return reader;
  }

  private synchronized void moved(Reader reader) {
    reader.patientUntil = clock.getAsLong() + PATIENCE_MILLIS;
  }

  private synchronized void leave(Reader reader) {
    readers.remove(reader);
    if (reader.kind == Kind.STORE && !endedFor.contains(Kind.STORE)) {
      expect(Kind.STORE);
    }
    notifyAll();
  }

  /** Empty at the end; an empty list if nothing has come within a pulse. */
  @SuppressWarnings("WaitNotInLoop") // Waking early only sends a needless pulse.
  private synchronized Optional<List<LogEntry>> take(Reader reader, long last)
      throws InterruptedException {
    if (reader.taken >= last || (reader.taken >= count && endedFor.contains(reader.kind))) {
      return Optional.empty();
    } else if (reader.taken >= count) {
      wait(Door.PULSE.toMillis());
    }
    List<LogEntry> batch = new ArrayList<>();
    long dropped = count - entries.size();
    if (reader.taken < dropped) {
      batch.add(
          LogEntry.gap(
              new LogEntry.Cursor(epoch, dropped),
              lastDroppedLine,
              "the launcher keeps only its latest " + (CAPACITY >> 20) + " MiB"));
    }
    entries.tailMap(reader.taken, false).values().stream().limit(MOST_AT_ONCE).forEach(batch::add);
    if (!batch.isEmpty()) {
      reader.taken = batch.getLast().at().number();
      notifyAll();
    }
    moved(reader);
    return Optional.of(batch);
  }

  private void awaitReaders(Predicate<Reader> behind) throws InterruptedException {
    while (true) {
      long until =
          readers.stream()
              .filter(behind)
              .mapToLong(reader -> reader.patientUntil)
              .max()
              .orElse(Long.MIN_VALUE);
      if (until <= clock.getAsLong()) {
        return;
      }
      wait(Math.max(1, until - clock.getAsLong()));
    }
  }
}
