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
  private static final Pattern HELM_OBJECT =
      Pattern.compile("\\{\\{[^{}]{0,200}?\\.(?:Values|Release|Chart|Files|Capabilities)\\b");
  private static final Pattern TEMPLATE_ACTION =
      Pattern.compile("\\{\\{(?:-\\s| *+(?:include|template|define|toYaml) )");
  private static final Pattern OPENS_TEXT = Pattern.compile("[:-] ++[|>][-+1-9]{0,2} *+(#.*)?$");

  @Override
  int judge(String text) {
    if (!text.contains(GROUP) && !text.contains(KIND)) {
      return INVALID;
    }
    boolean template = text.contains("{{") && isTemplate(text);
    return !template && MARKER.splitAsStream(text).anyMatch(ManifestDescriber::isJob)
        ? VALID
        : INVALID;
  }

  /** A script or an inline file may hold a template of its own. */
  private static boolean isTemplate(String text) {
    int textOwner = Integer.MAX_VALUE;
    for (String line : contentLines(text)) {
      boolean inText = indentation(line) > textOwner;
      if (HELM_OBJECT.matcher(line).find() || (!inText && TEMPLATE_ACTION.matcher(line).find())) {
        return true;
      } else if (!inText) {
        textOwner = OPENS_TEXT.matcher(line).find() ? indentation(line) : Integer.MAX_VALUE;
      }
    }
    return false;
  }

  private static List<String> contentLines(String text) {
    return text.lines()
        .filter(line -> !line.isBlank() && !line.stripLeading().startsWith("#"))
        .toList();
  }

  /** Only the document's own fields count: an owner reference or a patch names the kind too. */
  private static boolean isJob(String document) {
    List<String> lines = contentLines(document);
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
