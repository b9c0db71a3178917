package dev.anole.crds.formats.manifest;

import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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

  /** With the first, a tab also lines up with what follows "- ". */
  private static final List<Integer> WIDTHS = List.of(2, 4, 8);

  private final int width;
  private final List<String> lines = new ArrayList<>();
  private final List<Integer> added = new ArrayList<>();
  private int firstWithTabs;
  private int firstWithSpaces;

  /** While in a block of text: the indentation of the line that opened it, and of its body. */
  private @Nullable String opener;

  private @Nullable String body;

  private Tabs(Source source, int width) {
    this.width = width;
    for (String line : source.text().split("\n", -1)) {
      String spaced = respace(line);
      lines.add(spaced);
      added.add(spaced.length() - line.length());
    }
  }

  /**
   * Respaces a file. {@code meaning} tells what a text stands for, and is empty if it is not
   * well-formed.
   *
   * @throws Stop if the file's meaning depends on how wide a tab is
   */
  static Tabs of(Source source, Function<String, Optional<String>> meaning, Findings findings) {
    Tabs narrow = new Tabs(source, WIDTHS.getFirst());
    if (narrow.firstWithTabs == 0 || narrow.firstWithSpaces == 0) {
      return narrow;
    }
    Map<String, Tabs> byMeaning = new HashMap<>();
    for (int width : WIDTHS) {
      Tabs tabs = new Tabs(source, width);
      meaning.apply(tabs.text()).ifPresent(found -> byMeaning.putIfAbsent(found, tabs));
    }
    Place place = new Place(source.file(), narrow.firstWithTabs, 1, 1);
    String mixed =
        "this line is indented with a tab and line " + narrow.firstWithSpaces + " with spaces";
    if (byMeaning.size() > 1) {
      throw new Stop(
          place,
          mixed + ", so their nesting is unclear; use spaces",
          null,
          new Remedy.Untab(byMeaning.values().stream().map(tabs -> tabs.width).sorted().toList()));
    }
    Tabs fitting = byMeaning.values().stream().findFirst().orElse(narrow);
    findings.add(
        Diagnostic.Severity.WARNING,
        place,
        mixed + "; a tab is taken as " + fitting.width + " spaces",
        null,
        new Remedy.Untab(List.of(fitting.width)));
    return fitting;
  }

  static List<String> lines(Source source, int width) {
    return new Tabs(source, width).lines;
  }

  String text() {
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

  private String widen(String indent) {
    return indent.replace("\t", " ".repeat(width));
  }
}
