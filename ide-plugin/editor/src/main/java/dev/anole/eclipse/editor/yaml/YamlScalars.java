package dev.anole.eclipse.editor.yaml;

import static java.util.stream.Collectors.joining;

import dev.anole.crds.formats.manifest.ManifestText;
import dev.anole.eclipse.editor.text.Quotes;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a string so that YAML 1.1 and 1.2 both read exactly that string. */
final class YamlScalars {
  private static final Pattern SAFE_BARE =
      Pattern.compile(
          "(?:(?:--?|\\.\\.?/)?[A-Za-z/_][-\\w./:=@+ ]*+(?<![: ]))|(?:[0-9]++(?:ms|[hms]))++");

  private YamlScalars() {}

  /** On one line, in the quotes that {@code style} opens if they can hold it. */
  static String inline(String value, char style) {
    if (style == '\'' && value.chars().allMatch(YamlScalars::isPrintable)) {
      return "'" + value.replace("'", "''") + "'";
    } else if (style != '"'
        && SAFE_BARE.matcher(value).matches()
        && !value.contains(": ")
        && value.equals(ManifestText.unquoted(value))) {
      return value;
    }
    return Quotes.around(
        value,
        letter -> isPrintable(letter) ? letter.toString() : "\\u%04X".formatted((int) letter));
  }

  static boolean fitsBlock(String value) {
    return !value.isBlank()
        && value
            .chars()
            .allMatch(letter -> isPrintable(letter) || letter == '\n' || letter == '\t');
  }

  /**
   * A header such as "|-", and after each "\n" a line that is indented {@code step} more than its
   * key.
   */
  static String block(String value, int keyColumn, int step) {
    boolean ended = value.endsWith("\n");
    String header =
        "|"
            + (value.matches("(?s)\n*+[ \t].*") ? step : "")
            + (value.endsWith("\n\n") ? "+" : ended ? "" : "-");
    String indentation = " ".repeat(keyColumn + step);
    return header
        + Stream.of((ended ? value.substring(0, value.length() - 1) : value).split("\n", -1))
            .map(line -> line.isEmpty() ? "\n" : "\n" + indentation + line)
            .collect(joining());
  }

  /** For kubectl, U+2028 and U+2029 break a line. */
  private static boolean isPrintable(int letter) {
    return !Character.isISOControl(letter)
        && letter != 0x2028
        && letter != 0x2029
        && letter != 0xFEFF
        && letter < 0xFFFE;
  }
}
