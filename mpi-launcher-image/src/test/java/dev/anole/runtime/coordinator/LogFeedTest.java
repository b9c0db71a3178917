package dev.anole.runtime.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Frames;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogFeedTest {
  private static final Bytes MEBIBYTE = Bytes.of("x".repeat((1 << 20) - 1) + "\n");

  private final LogFeed feed = new LogFeed(2, System::currentTimeMillis);

  private List<LogEntry> read(LogEntry.Cursor after, boolean toTheEnd) throws Exception {
    ByteArrayOutputStream thanks = new ByteArrayOutputStream();
    Frames.write(new DataOutputStream(thanks), Door.INSIDE.incoming(), new ToDoor.Thanks());
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    feed.serve(
        LogFeed.Kind.STORE,
        new ToDoor.ReadLog(after, toTheEnd),
        new Conduit<>(
            new DataInputStream(new ByteArrayInputStream(thanks.toByteArray())),
            new DataOutputStream(sent),
            Door.INSIDE));
    List<LogEntry> entries = new ArrayList<>();
    for (DataInputStream in = new DataInputStream(new ByteArrayInputStream(sent.toByteArray()));
        in.available() > 0; ) {
      if (Frames.read(in, Door.INSIDE.outgoing(), Integer.MAX_VALUE)
          instanceof FromDoor.Log(LogEntry entry)) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private void write(int count) {
    try {
      for (int line = 1; line <= count; line++) {
        feed.add(line, RankName.SCRIPT, false, MEBIBYTE);
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    feed.endFor(LogFeed.Kind.STORE);
  }

  @Test
  void whatALateReaderHasMissedIsMarked() throws Exception {
    write(20);
    List<LogEntry> entries = read(LogEntry.Cursor.START, false);
    assertThat(entries.getFirst().isGap()).isTrue();
    assertThat(entries)
        .extracting(entry -> entry.at().number())
        .containsExactly(13L, 14L, 15L, 16L, 17L, 18L, 19L, 20L);
    assertThat(read(new LogEntry.Cursor(2, 19), false))
        .singleElement()
        .matches(entry -> entry.line() == 20);
  }

  @Test
  void anExpectedReaderMissesNothing() throws Exception {
    feed.expect(LogFeed.Kind.STORE);
    Thread writer = Thread.ofPlatform().start(() -> write(20));
    while (writer.getState() != Thread.State.TIMED_WAITING && writer.isAlive()) {
      Thread.onSpinWait();
    }
    assertThat(read(LogEntry.Cursor.START, true)).hasSize(20).noneMatch(LogEntry::isGap);
  }
}
