package dev.anole.crds.formats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.formats.Findings.Stop;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The text of a job file, with no byte-order mark and with "\n" between its lines. */
public record Source(Path file, String text) {
  /** Kubernetes stores no larger object. */
  public static final int MOST_BYTES = 3 << 19;

  /** What stands for bytes that are not UTF-8. In a comment they do no harm. */
  private static final char UNDECODED = '\uFFFD';

  /**
   * Cleans an editor's text.
   *
   * @throws Stop if it is too long, or no text
   */
  public static Source of(Path file, String text) {
    if (text.length() > MOST_BYTES) {
      throw tooLarge(file);
    }
    if (text.indexOf('\0') >= 0) {
      throw new Stop(Place.wholeOf(file), "this is not a text file; save it as UTF-8");
    }
    // Files that were joined have a mark at the start of each.
    String lines =
        ("\n" + text).replace("\r\n", "\n").replace('\r', '\n').replace("\n\uFEFF", "\n");
    return new Source(file, lines.substring(1));
  }

  /**
   * Reads UTF-8, or UTF-16 with a byte-order mark.
   *
   * @throws Stop if it cannot
   */
  public static Source read(Path file) {
    if (Files.isDirectory(file)) {
      throw new Stop(Place.wholeOf(file), "this is a folder, not a job file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return decode(file, in.readNBytes(MOST_BYTES + 1));
    } catch (IOException e) {
      throw new Stop(Place.wholeOf(file), "cannot read the file: " + why(e));
    }
  }

  /** As {@link #read} would, if the file had this content. */
  static Source decode(Path file, byte[] bytes) {
    if (bytes.length > MOST_BYTES) {
      throw tooLarge(file);
    }
    boolean utf16 = bytes.length > 0 && (bytes[0] == (byte) 0xFF || bytes[0] == (byte) 0xFE);
    return of(file, new String(bytes, utf16 ? UTF_16 : UTF_8));
  }

  /** Refuses a value in which a letter was lost. */
  public static void requireDecoded(String value, Place place) {
    if (value.indexOf(UNDECODED) >= 0) {
      throw new Stop(place, "this has a letter that is not in UTF-8; save the file as UTF-8");
    }
  }

  /** What local paths in the file are relative to. */
  public static Path folderOf(Path file) {
    return requireNonNullElse(file.getParent(), Path.of("."));
  }

  static String why(IOException e) {
    return switch (e) {
      case NoSuchFileException absent -> "it does not exist";
      case AccessDeniedException denied -> "permission denied";
      default -> String.valueOf(e.getMessage());
    };
  }

  private static Stop tooLarge(Path file) {
    return new Stop(Place.wholeOf(file), "a job file may have at most 1.5 MiB");
  }
}
