package dev.anole.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.client.Progress;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.door.UnixSockets;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Tree;
import dev.anole.protocol.link.Bytes;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the real transfer, with a folder in the store's place. */
@Timeout(60)
class DownloadTest {
  @TempDir Path temporary;
  private Path kept;
  private Path home;
  private final List<Entry> offer = new CopyOnWriteArrayList<>();

  @BeforeEach
  void openStore() throws IOException {
    kept = Files.createDirectory(temporary.resolve("kept"));
    home = temporary.resolve("home");
    UnixSockets.serve(
        temporary.resolve("door"),
        Door.INSIDE,
        (conduit, connection) -> {
          conduit.receive();
          Transfer.send(
              conduit, new Manifest(offer), entry -> kept.resolve(entry.source()), count -> {});
        });
  }

  private Path keep(String path, String content) throws IOException {
    CRC32C checksum = new CRC32C();
    checksum.update(content.getBytes(UTF_8));
    offer.add(
        new Entry(
            path,
            Entry.Kind.FILE,
            content.length(),
            0,
            (int) checksum.getValue(),
            "f" + offer.size()));
    return Files.writeString(kept.resolve(offer.getLast().source()), content);
  }

  private Download.Result fetch(boolean overwrite) throws IOException {
    try (SocketChannel channel = UnixSockets.connect(temporary.resolve("door"))) {
      return new Download(new OutputFolder(home, overwrite), Progress.NONE)
          .fetch(new Door(UnixSockets.converse(channel, Door.INSIDE.otherEnd())));
    }
  }

  private List<String> filesAtHome() throws IOException {
    return Tree.list(home, path -> true).stream()
        .filter(Entry::hasContent)
        .map(Entry::path)
        .toList();
  }

  @Test
  void filesArriveUnderAwkwardNamesAndMayBeFetchedTwice() throws IOException {
    keep("deep/-a 'b' $(c)", "1");
    keep(Download.BUILD_FOLDER + "/solver", "2");
    assertThat(fetch(false).files()).hasSize(1);
    assertThat(fetch(false).files()).hasSize(1);
    assertThat(filesAtHome()).containsExactly("deep/-a 'b' $(c)");
  }

  @Test
  void oneFileInTheWayStopsAllUnlessItMayBeOverwritten() throws IOException {
    keep("a", "new");
    keep("b", "new");
    Files.writeString(Files.createDirectory(home).resolve("b"), "old");

    assertThatThrownBy(() -> fetch(false)).hasMessageContaining("b exists already");
    assertThat(filesAtHome()).containsExactly("b");
    assertThat(home.resolve("b")).hasContent("old");

    fetch(true);
    assertThat(home.resolve("b")).hasContent("new");
  }

  @Test
  void aDamagedOrLostFileNeverGetsItsName() throws IOException {
    Files.writeString(keep("rotten", "abc"), "abd");
    Files.delete(keep("lost", "abc"));
    keep("sound", "abc");
    assertThat(fetch(false).lacking()).containsOnlyKeys("rotten", "lost");
    assertThat(filesAtHome()).containsExactly("sound");
  }

  @ParameterizedTest
  @CsvSource({"link/file, outside", "link, outside/file", "link, outside/absent"})
  void nothingIsWrittenThroughALinkThatLeadsOutside(String path, String target) throws IOException {
    Path outside =
        Files.writeString(
            Files.createDirectory(temporary.resolve("outside")).resolve("file"), "mine");
    Files.createSymbolicLink(
        Files.createDirectory(home).resolve("link"), temporary.resolve(target));
    keep(path, "theirs");
    assertThatThrownBy(() -> fetch(true)).hasMessageContaining("leads outside");
    assertThat(outside).hasContent("mine");
    assertThat(temporary.resolve("outside/absent")).doesNotExist();
  }

  @Test
  void anOfferedLinkIsNotMade() throws IOException {
    offer.add(new Entry("link", Entry.Kind.LINK, 0, 0, 0, "../elsewhere"));
    assertThat(fetch(false).lacking()).containsOnlyKeys("link");
    assertThat(home).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"..\\up", "C:evil", "a/C:\\b", "file:stream", "NUL", "a/com1.txt", "dot.", ".. "})
  void windowsRefusesNamesThatMeanSomethingElseThere(String path) {
    assertThat(OutputFolder.suitsWindows(path)).isFalse();
    assertThat(OutputFolder.suitsWindows("a b/console.$(x).txt")).isTrue();
  }

  @Test
  void onlyLiteralOutputsCanBeAbsent() throws IOException {
    keep("results/a", "");
    assertThat(Download.absent(List.of("results", "*.dat", "summary.txt"), offer))
        .containsExactly("summary.txt");
  }

  @Test
  void aLogMayGrowButReplacesNoOtherFile() throws IOException {
    keepLog("one\n");
    keepLog("one\ntwo\n");
    assertThatThrownBy(() -> keepLog("other\n")).hasMessageContaining("exists already");
    assertThat(filesAtHome()).containsExactly("job.log");
    assertThat(home.resolve("job.log")).hasContent("one\ntwo\n");

    keep("job.log", "");
    assertThat(LogFile.name("job", offer)).isEqualTo("anole-job.log");
  }

  private void keepLog(String text) throws IOException {
    try (LogFile log = new LogFile(new OutputFolder(home, false))) {
      log.write(new LogEntry(LogEntry.Cursor.START, 0, RankName.SCRIPT, false, Bytes.of(text)));
      log.keepAs("job.log");
    }
  }
}
