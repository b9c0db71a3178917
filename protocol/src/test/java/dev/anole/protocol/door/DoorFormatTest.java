package dev.anole.protocol.door;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Codec;
import dev.anole.protocol.manager.Timeline;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DoorFormatTest {
  private static final RankName THREE = new RankName(0, 3, 3);

  /** Stores keep these bytes, and later releases must read them. */
  @Test
  void storedRecordsKeepTheirBytes() {
    LogEntry entry = new LogEntry(new LogEntry.Cursor(1, 2), 7, THREE, true, Bytes.of("a"));
    assertThat(HexFormat.of().formatHex(new Codec<>(LogEntry.class).encode(entry)))
        .isEqualTo(
            "00000001"
                + "0000000000000002"
                + "0000000000000007"
                + "000000000000000300000003"
                + "01"
                + "0000000161");
    Manifest files = new Manifest(List.of(new Entry("a", Entry.Kind.FILE, 2, 3, 4, "b")));
    assertThat(HexFormat.of().formatHex(new Codec<>(Manifest.class).encode(files)))
        .isEqualTo(
            "00000001"
                + "0000000161"
                + "0000000446494c45"
                + "0000000000000002"
                + "0000000000000003"
                + "00000004"
                + "0000000162");
  }

  @Test
  void anIndexThatIsTooLongKeepsItsEnd() throws IOException {
    Random random = new Random(1);
    List<LogIndex.Run> runs =
        IntStream.range(0, 20_000)
            .mapToObj(run -> new LogIndex.Run(new RankName(0, random.nextInt(16), 0), false, 1))
            .toList();

    String text = new LogIndex(20_000, runs).text();

    List<LogIndex.Run> kept = LogIndex.parse(text).orElseThrow().runs();
    assertThat(text.length()).isLessThan(4096);
    assertThat(kept)
        .hasSizeGreaterThan(1000)
        .isEqualTo(runs.subList(runs.size() - kept.size(), runs.size()));
    assertThat(LogIndex.parse(text.substring(0, 2000))).isEmpty();
  }

  @Test
  void aTimelineStaysSmallAndKeepsItsStartAndEnd() {
    List<Timeline.Seat> seats = Collections.nCopies(1000, new Timeline.Seat(1, "node", "0-3"));
    Timeline timeline = Timeline.EMPTY;
    for (int turn = 0; turn < 500; turn++) {
      timeline =
          timeline.with(
              new Timeline.Turn(
                  Instant.ofEpochSecond(turn), false, "Restarted", "x".repeat(999), 0, seats));
    }
    assertThat(timeline.turns().size() + timeline.omitted()).isEqualTo(500);
    assertThat(timeline.turns().stream().mapToInt(turn -> turn.seats().size()).sum())
        .isLessThanOrEqualTo(Timeline.MOST_SEATS);
    assertThat(timeline.turns().getFirst().time()).isEqualTo(Instant.EPOCH);
    assertThat(timeline.turns().getLast().time()).isEqualTo(Instant.ofEpochSecond(499));
  }
}
