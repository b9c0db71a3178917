package dev.anole.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Codec;
import dev.anole.runtime.files.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private static Delivery delivery(int worker, int attempt, boolean last, Entry... files) {
    return new Delivery(worker, "w" + worker, attempt, last, new Manifest(List.of(files)));
  }

  private static Entry file(String path, int checksum) {
    return new Entry(path, Entry.Kind.FILE, 1, 0, checksum, "");
  }

  private static List<String> merged(Delivery... deliveries) {
    return Delivery.merge(List.of(deliveries)).entries().stream()
        .map(entry -> entry.path() + "<" + entry.source())
        .toList();
  }

  @Test
  void differentFilesOfOnePathAreAllKept() {
    assertThat(
            merged(
                delivery(1, 1, true, file("a", 2), file("b/c", 1), file("same", 5)),
                delivery(0, 1, true, file("a", 1), file("b", 1), file("same", 5))))
        .containsExactly(
            "a<w0/a", "b<w0/b", "from-w1/a<w1/a", "from-w1/b/c<w1/b/c", "same<w0/same");
  }

  @Test
  void whatALostWorkerOrAnEarlierAttemptLeftGivesWayToTheResult() {
    assertThat(merged(delivery(0, 1, false, file("a", 1)), delivery(4, 1, true, file("a", 2))))
        .contains("a<w4/a");
    assertThat(merged(delivery(0, 1, true, file("a", 1)), delivery(4, 2, false, file("a", 2))))
        .contains("a<w4/a");
  }

  @Test
  void aChangedFileComesBeforeTheOneThatAllWorkersWereGiven() {
    assertThat(
            merged(
                delivery(0, 1, true, file("a", 1).withSource(OutputFiles.SHARED)),
                delivery(1, 1, true, file("a", 2))))
        .contains("a<w1/a");
  }

  /** Later releases must read these bytes. */
  @Test
  void aDeliveryKeepsItsBytes() {
    assertThat(HexFormat.of().formatHex(new Codec<>(Delivery.class).encode(delivery(1, 2, true))))
        .isEqualTo("00000001" + "000000027731" + "00000002" + "01" + "00000000");
  }

  @Test
  void theLogGoesOnAfterATornEntry(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("log");
    StoredLog log = new StoredLog(file);
    for (int number = 1; number <= 2; number++) {
      log.read(
          new LogEntry(
              new LogEntry.Cursor(1, number), number, RankName.SCRIPT, false, Bytes.of("line\n")));
    }
    log.caughtUp(true);
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 3));

    assertThat(new StoredLog(file).resume()).isEqualTo(new LogEntry.Cursor(1, 1));
    assertThat(file).hasSize(whole.length / 2);
  }
}
