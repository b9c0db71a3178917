package dev.anole.runtime.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class LineBufferTest {
  @Property(seed = "1", tries = 300)
  void passesEverythingOnAndCutsOnlyAfterNewlines(
      @ForAll List<@Chars({'a', '\r', '\n'}) String> reads) {
    LineBuffer buffer = new LineBuffer();
    List<String> pieces =
        reads.stream().map(read -> buffer.add(read.getBytes(UTF_8)).text()).toList();
    String rest = buffer.flush().text();
    assertThat(pieces).allMatch(piece -> piece.isEmpty() || piece.endsWith("\n"));
    assertThat(rest).doesNotContain("\n");
    assertThat(String.join("", pieces) + rest).isEqualTo(String.join("", reads));
  }

  @Test
  void holdsNoMoreThanTheLongestWholeLine() {
    LineBuffer buffer = new LineBuffer();
    assertThat(buffer.add(new byte[LineBuffer.LONGEST_WHOLE_LINE]).size()).isZero();
    assertThat(buffer.add(new byte[1]).size()).isEqualTo(LineBuffer.LONGEST_WHOLE_LINE + 1);
  }
}
