package dev.anole.protocol.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.StringJoiner;

/**
 * Between paths on disk and the text of an {@link Entry}, which is UTF-8 in every locale. The JVM
 * refuses names beyond ASCII in a container without one, but URIs carry their bytes. A name that is
 * not UTF-8 keeps each such byte as a character for private use.
 */
public final class FileNames {
  private static final char RAW_BYTES = 0xf700;
  private static final int ASCII = 128;

  private FileNames() {}

  public static Path resolve(Path root, String text) {
    if (isAscii(text)) {
      return root.resolve(text);
    }
    StringBuilder uri =
        new StringBuilder(
            text.startsWith("/")
                ? "file://"
                : root.toUri().toASCIIString().replaceFirst("/?$", "/"));
    text.codePoints()
        .forEach(
            letter -> {
              if (letter >= RAW_BYTES + ASCII && letter < RAW_BYTES + 2 * ASCII) {
                uri.append('%').append(Integer.toHexString(letter - RAW_BYTES));
              } else {
                uri.append(
                    letter == '/'
                        ? "/"
                        : letter == ' '
                            ? "%20"
                            : URLEncoder.encode(Character.toString(letter), UTF_8));
              }
            });
    return Path.of(URI.create(uri.toString()));
  }

  /** A path that need not be absolute, such as a link's target. */
  public static Path of(String text) {
    if (isAscii(text)) {
      return Path.of(text);
    }
    Path absolute = resolve(Path.of("/"), text);
    return text.startsWith("/") ? absolute : absolute.subpath(0, absolute.getNameCount());
  }

  /** With "/" between the names. */
  public static String text(Path path) {
    String text = path.toString().replace(File.separatorChar, '/');
    if (text.indexOf('\ufffd') < 0) {
      return text;
    }
    StringJoiner names = new StringJoiner("/", path.isAbsolute() ? "/" : "", "");
    for (Path name : path) {
      String escaped =
          Path.of("/").resolve(name).toUri().getRawPath().replace("/", "").replace("+", "%2B");
      String decoded = URLDecoder.decode(escaped, UTF_8);
      names.add(decoded.indexOf('\ufffd') < 0 ? decoded : withRawBytes(escaped));
    }
    return names.toString();
  }

  private static String withRawBytes(String escaped) {
    StringBuilder text = new StringBuilder();
    URLDecoder.decode(escaped, ISO_8859_1)
        .chars()
        .forEach(value -> text.append((char) (value < ASCII ? value : RAW_BYTES + value)));
    return text.toString();
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(letter -> letter < ASCII);
  }
}
