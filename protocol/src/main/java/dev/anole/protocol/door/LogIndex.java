package dev.anole.protocol.door;

import dev.anole.protocol.link.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Who wrote the last lines of a launcher's own log. The launcher leaves it as its termination
 * message, so that its log can be filtered by rank after it has ended, with no store.
 *
 * @param lines how many lines the whole log has
 * @param runs the last of them; all, if they fit
 */
public record LogIndex(long lines, List<Run> runs) {
  private static final String PREFIX = "anole-log-index-1:";

  /** The kubelet keeps 4,096 bytes, and less in a pod with more than three containers. */
  private static final int LONGEST_TEXT = 4000;

  private static final Codec<LogIndex> CODEC = new Codec<>(LogIndex.class);

  /** Consecutive lines of one author's stream. */
  public record Run(RankName author, boolean stderr, int lines) {}

  /** Empty if the text is some other termination message, or has been cut. */
  public static Optional<LogIndex> parse(String text) {
    if (!isIndex(text)) {
      return Optional.empty();
    }
    try (InputStream in =
        new InflaterInputStream(
            new ByteArrayInputStream(
                Base64.getDecoder().decode(text.substring(PREFIX.length()))))) {
      return Optional.of(CODEC.decode(in.readAllBytes()));
    } catch (IOException | IllegalArgumentException cut) {
      return Optional.empty();
    }
  }

  public static boolean isIndex(String terminationMessage) {
    return terminationMessage.startsWith(PREFIX);
  }

  /** Leaves out as many of the first runs as it must. */
  public String text() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(CODEC.encode(this));
    }
    String text = PREFIX + Base64.getEncoder().encodeToString(packed.toByteArray());
    if (text.length() <= LONGEST_TEXT) {
      return text;
    }
    int fitting = (int) (0.9 * runs.size() * LONGEST_TEXT / text.length());
    return new LogIndex(lines, runs.subList(runs.size() - fitting, runs.size())).text();
  }
}
