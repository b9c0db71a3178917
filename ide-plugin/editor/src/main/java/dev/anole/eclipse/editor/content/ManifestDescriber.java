package dev.anole.eclipse.editor.content;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Claims YAML that has one of Anole's MPIJobs as a document, even half typed, and is no Helm
 * template.
 */
public final class ManifestDescriber extends JobDescriber {
  private static final String GROUP = "mpi.anole.dev";
  private static final String KIND = "MPIJob";

  private static final Pattern MARKER = Pattern.compile("(?m)^---");
  private static final Pattern HEADER =
      Pattern.compile("[\"']?\\b(apiVersion|kind)[\"']?[ \t]*+:[\\h\"']*+([-\\w./]*+)");
  private static final Pattern TEMPLATE =
      Pattern.compile(
          "\\{\\{(?:-\\s|[^{}\\n]{0,200}?\\.(?:Values|Release|Chart|Files|Capabilities)\\b| *+(?:include|template|define|toYaml) )");

  @Override
  int judge(String text) {
    if (!text.contains(GROUP) && !text.contains(KIND)) {
      return INVALID;
    }
    boolean template =
        text.contains("{{")
            && text.lines()
                .anyMatch(
                    line -> !line.stripLeading().startsWith("#") && TEMPLATE.matcher(line).find());
    return !template && MARKER.splitAsStream(text).anyMatch(ManifestDescriber::isJob)
        ? VALID
        : INVALID;
  }

  /** Only the document's own fields count: an owner reference or a patch names the kind too. */
  private static boolean isJob(String document) {
    List<String> lines =
        document
            .lines()
            .filter(line -> !line.isBlank() && !line.stripLeading().startsWith("#"))
            .toList();
    if (lines.isEmpty()) {
      return false;
    }
    Map<String, String> header = header(lines, lines.getFirst().stripLeading().startsWith("{"));
    String version = header.getOrDefault("apiVersion", "");
    String kind = header.getOrDefault("kind", "");
    if (kind.endsWith("List")) {
      return lines.stream()
          .anyMatch(line -> line.matches("[- ]{2,8}\"?apiVersion\"?: \"?mpi[.]anole[.]dev/.*"));
    }
    return version.startsWith(GROUP)
        || (kind.equals(KIND)
            && (GROUP.startsWith(version) || version.contains("anole") || !version.contains(".")));
  }

  /** The least indented of each field, unless it is deeper than the document's first. */
  private static Map<String, String> header(List<String> lines, boolean braces) {
    int deepest = braces ? Integer.MAX_VALUE : indentation(lines.getFirst()) + 1;
    Map<String, String> values = new HashMap<>();
    Map<String, Integer> depths = new HashMap<>();
    for (String line : lines) {
      int depth = indentation(line);
      Matcher field = HEADER.matcher(line).region(depth, line.length());
      for (boolean found = depth <= deepest && (braces ? field.find() : field.lookingAt());
          found;
          found = braces && field.find()) {
        if (depth < depths.getOrDefault(field.group(1), Integer.MAX_VALUE)) {
          depths.put(field.group(1), depth);
          values.put(field.group(1), field.group(2));
        }
      }
    }
    return values;
  }

  private static int indentation(String line) {
    return line.length() - line.stripLeading().length();
  }
}
