package dev.anole.eclipse.launch.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.eclipse.jface.text.Document;
import org.junit.jupiter.api.Test;

/** From a log's entries to the text of the console's document. */
class ConsoleTextTest {
  private static final RankName ZERO = new RankName(0, 0, 0);
  private static final RankName ONE = new RankName(0, 1, 1);

  private final Transcript transcript = new Transcript(() -> {});
  private final LineAssembler assembler = new LineAssembler(transcript);
  private final Document document = new Document();
  private final DocumentMirror mirror = new DocumentMirror(transcript, document);

  private void write(RankName author, byte[] bytes) {
    assembler.write(new LogEntry(LogEntry.Cursor.START, 0, author, false, Bytes.of(bytes)));
  }

  private void write(RankName author, String text) {
    write(author, text.getBytes(UTF_8));
  }

  private String shown() {
    while (mirror.step()) {
      assertThat(document.getNumberOfLines()).isLessThanOrEqualTo(Transcript.MOST_LINES + 1);
    }
    return document.get();
  }

  @Property(tries = 100)
  void itDoesNotMatterWhereAStreamIsSplit(@ForAll @IntRange(min = 1, max = 70) int size) {
    byte[] bytes =
        ("\033[01;31m\033[Kgrüße 🦎\033[0m\r\n\033]8;;http://x\033\\link\033]8;;\007\0\n"
                + "10%\r50%\r100%\n\033(Bend")
            .getBytes(UTF_8);
    ConsoleTextTest fresh = new ConsoleTextTest();
    for (int at = 0; at < bytes.length; at += size) {
      fresh.write(ZERO, Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + size)));
      var unused = fresh.shown();
    }
    assertThat(fresh.shown()).isEqualTo("[0] grüße 🦎\n[0] link\n[0] 100%\n[0] end\n");
  }

  @Test
  void anotherRankEndsAnOpenLineAndLeavesItsSplitLetterWhole() {
    write(ZERO, new byte[] {'a', (byte) 0xC3});
    write(ONE, "b\n\n");
    write(ZERO, new byte[] {(byte) 0xBC, (byte) 0xFF, '\n'});
    assertThat(shown()).isEqualTo("[0] a\n[1] b\n[1] \n[0] ü\uFFFD\n");
  }

  @Test
  void anEscapeWithoutAnEndCostsOnlyItsLine() {
    write(ZERO, "a\033]title\nb\n");
    assertThat(shown()).isEqualTo("[0] a\n[0] b\n");
  }

  @Test
  void aHugeLineIsCutAndSaysByHowMuch() {
    for (int i = 0; i < 10; i++) {
      write(ZERO, "x".repeat(1_000_000));
    }
    write(ZERO, "\nnext\n");
    assertThat(shown())
        .isEqualTo("[0] " + "x".repeat(1000) + " … (9,999,000 more characters)\n[0] next\n");
  }

  @Test
  void ofAFloodTheTailIsKeptAndTheRestIsCounted() {
    for (int i = 0; i < 50_000; i++) {
      write(ZERO, i + "\n");
      if (i % 7000 == 0) {
        mirror.step();
      }
    }
    List<String> lines = shown().lines().toList();
    assertThat(lines).hasSize(20_000).doesNotHaveDuplicates().startsWith("[0] 30000");
    assertThat(lines.getLast()).isEqualTo("[0] 49999");
    assertThat(transcript.dropped()).isEqualTo(30_000);
  }

  @Test
  void longLinesAreBoundedByTheirCharacters() {
    write(ZERO, ("x".repeat(1000) + "\n").repeat(5000));
    assertThat(shown().lines()).hasSize(Transcript.MOST_CHARACTERS / 1000);
  }

  @Test
  void theFilterAppliesToWhatIsThereAndFollowsReplacements() {
    write(ZERO, "zero\n");
    write(ONE, "one\n");
    assembler.write(LogEntry.gap(LogEntry.Cursor.START, 0, "lost"));
    assertThat(shown()).contains("zero");
    mirror.filter(Set.of("1"));
    write(new RankName(2, 0, 1), "its replacement\n");
    write(ZERO, "open");
    assertThat(shown().lines())
        .containsExactly(
            "[1] one", "anole: some output is missing here: lost", "[1] its replacement");
    mirror.filter(Set.of());
    assertThat(shown()).startsWith("[0] zero\n").endsWith("[0] open\n");
  }

  @Test
  void clearingLeavesOnlyWhatComesLater() {
    write(ZERO, "old\nopen");
    assertThat(shown()).isNotEmpty();
    transcript.clear();
    write(ONE, "new\n");
    assertThat(shown()).doesNotContain("old").endsWith("[1] new\n");
  }

  @Test
  void ranksAreReadAsTheyAreWritten() {
    assertThat(RankChoice.text(RankChoice.parse("script 10,2.0, 0-2 ,9")))
        .isEqualTo("0-2, 9-10, 2.0, script");
    assertThatThrownBy(() -> RankChoice.parse("first")).hasMessageContaining("not \"first\"");
    assertThatThrownBy(() -> RankChoice.parse("3-1")).hasMessageContaining("goes upward");
  }
}
