package dev.anole.crds.formats.manifest;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the tabs that YAML forbids into spaces. Those inside quotes stay, as do those in the body
 * of a block of text, such as a Makefile.
 */
final class Tabs {
  private static final Pattern OPENS_BLOCK = Pattern.compile("[:-] ++[|>][-+1-9]{0,2} *+(#.*)?$");
  private static final Pattern TAB_OR_QUOTE =
      Pattern.compile("\t|(?<![\\w\\\\])(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+')");

  private final Source source;
  private final List<String> lines = new ArrayList<>();
  private final List<Integer> added = new ArrayList<>();
  private int firstWithTabs;
  private int firstWithSpaces;

  /** While in a block of text: the indentation of the line that opened it, and of its body. */
  private @Nullable String opener;

  private @Nullable String body;

  Tabs(Source source) {
    this.source = source;
    for (String line : source.text().split("\n", -1)) {
      String spaced = respace(line);
      lines.add(spaced);
      added.add(spaced.length() - line.length());
    }
  }

  /**
   * The text with spaces.
   *
   * @throws Stop if its nesting depends on how wide a tab is
   */
  String text() {
    if (firstWithTabs > 0 && firstWithSpaces > 0 && !source.text().strip().startsWith("{")) {
      throw new Stop(
          new Place(source.file(), firstWithTabs, 1, 1),
          "this line is indented with a tab and line %d with spaces, so their nesting is unclear; use spaces"
              .formatted(firstWithSpaces));
    }
    return String.join("\n", lines);
  }

  /** How much a line, counted from 0, has grown at its start. */
  int addedTo(int line) {
    return line < added.size() ? added.get(line) : 0;
  }

  private String respace(String line) {
    String indent = line.substring(0, line.length() - line.stripLeading().length());
    if (opener != null) {
      if (body == null && !line.isBlank() && indent.length() > opener.length()) {
        body = indent.startsWith(" ") ? indent.replaceFirst("\t.*", "") : indent;
      }
      if (body != null && line.startsWith(body)) {
        return widen(body) + line.substring(body.length());
      }
    }
    if (line.isBlank()) {
      return "";
    }
    String content =
        TAB_OR_QUOTE
            .matcher(line.substring(indent.length()))
            .replaceAll(found -> found.group().equals("\t") ? " " : "$0");
    boolean comment = content.startsWith("#");
    opener = !comment && OPENS_BLOCK.matcher(content).find() ? indent : null;
    body = null;
    if (!comment && firstWithTabs == 0 && indent.contains("\t")) {
      firstWithTabs = lines.size() + 1;
    }
    if (!comment && firstWithSpaces == 0 && indent.startsWith(" ")) {
      firstWithSpaces = lines.size() + 1;
    }
    return widen(indent) + content;
  }

  /** Two columns, so that a tab also lines up with what follows "- ". */
  private static String widen(String indent) {
    return indent.replace("\t", "  ");
  }
}
