package dev.anole.protocol.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.Grant;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CodecTest {
  private static final Codec<ToManager> CODEC = new Codec<>(ToManager.class);

  private static ToManager report(long sequence, String text, List<Integer> workers) {
    Ledger ledger =
        new Ledger(
            Ledger.Phase.FAILED,
            1,
            0,
            2,
            3,
            4,
            5,
            6,
            List.of(new Ledger.Loss("w", "n", text, true, 2, Instant.ofEpochMilli(7))),
            Optional.empty(),
            Optional.of(new Ledger.Outcome(9, "Reason", text)),
            Timeline.EMPTY,
            Ledger.Stdin.UNTOUCHED);
    List<Grant> grants = workers.stream().map(n -> new Grant(n, "pool", n % 2 == 0, true)).toList();
    return new ToManager.Report(sequence, ledger, grants, List.of());
  }

  @Property(seed = "1", tries = 200)
  void aMessageComesBackEqual(
      @ForAll long sequence, @ForAll String text, @ForAll @Size(max = 20) List<Integer> workers)
      throws ProtocolException {
    ToManager message = report(sequence, text, workers);
    assertThat(CODEC.decode(CODEC.encode(message))).isEqualTo(message);
  }

  @Test
  void everyTruncationOrExtensionIsRefused() {
    byte[] frame = CODEC.encode(report(1, "text", List.of(1, 2)));
    for (int length = 0; length <= frame.length + 1; length++) {
      byte[] wrong = Arrays.copyOf(frame, length);
      if (length != frame.length) {
        assertThatThrownBy(() -> CODEC.decode(wrong)).isInstanceOf(ProtocolException.class);
      }
    }
  }

  @Test
  void aHugeLengthIsRefusedWithoutBeingAllocated() {
    byte[] frame = CODEC.encode(new ToManager.Register(1, new Endpoint("host", 2)));
    ByteBuffer.wrap(frame).putInt(1 + Integer.BYTES, Integer.MAX_VALUE);
    assertThatThrownBy(() -> CODEC.decode(frame)).isInstanceOf(ProtocolException.class);
  }

  /**
   * A running job keeps its runtime while the operator is upgraded, so these bytes are a promise.
   */
  @Test
  void thisVersionKeepsItsBytes() {
    assertThat(
            HexFormat.of().formatHex(CODEC.encode(new ToManager.Register(1, new Endpoint("h", 2)))))
        .isEqualTo("02" + "00000001" + "0000000168" + "00000002");
    assertThat(
            HexFormat.of()
                .formatHex(new Codec<>(FromManager.class).encode(new FromManager.Committed(3))))
        .isEqualTo("03" + "0000000000000003");
  }
}
