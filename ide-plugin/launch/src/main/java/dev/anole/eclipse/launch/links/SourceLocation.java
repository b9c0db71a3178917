package dev.anole.eclipse.launch.links;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file and a line that a line of output names.
 *
 * @param start where its mention begins in that line
 * @param end where that ends
 */
public record SourceLocation(String path, int line, int start, int end) {
  private static final String ENDING =
      "\\.(?i:c|cc|cpp|cxx|c\\+\\+|cu|cuh|h|hh|hpp|hxx|inc|ipp|tcc|f|for|f\\d\\d|py|pyx|sh|yaml|yml|json|jdl)";

  private static final Pattern COMPILER = Pattern.compile(ENDING + ":(\\d{1,9})(:\\d+)?");
  private static final Pattern PYTHON = Pattern.compile("File \"([^\"<]+)\", line (\\d{1,9})");
  private static final Pattern FORTRAN =
      Pattern.compile("At line (\\d{1,9}) of file (.{1,300}?" + ENDING + ")(?!\\S)");

  /** What is left of a line after these, up to a file's ending, may be a name with spaces. */
  private static final Pattern LEAD =
      Pattern.compile("(?<!\\S)(?:(?<path>\\.{0,2}/)|(?:from|at) +)");

  private static final Pattern VERDICT = Pattern.compile(": (?i:fatal|error|warning|note)");
  private static final String NEVER_IN_A_PATH = ":\"`‘";
  private static final String AROUND_A_WORD = " \t'([<=,";

  /** The system's own headers and modules are not in the workspace, though a namesake may be. */
  private static final Pattern SYSTEM =
      Pattern.compile("/usr/(?!src/).*|/(?!anole/job/)(.*/)?(lib/(python|gcc)|sysroot/).*");

  /** From left to right, and none overlapping another. */
  public static List<SourceLocation> in(String text) {
    List<SourceLocation> found = new ArrayList<>();
    for (Matcher python = PYTHON.matcher(text); python.find(); ) {
      found.add(of(python.group(1), python.group(2), python.start(1), python.end(1)));
    }
    for (Matcher fortran = FORTRAN.matcher(text); fortran.find(); ) {
      found.add(of(fortran.group(2), fortran.group(1), fortran.start(2), fortran.end(2)));
    }
    for (Matcher compiler = COMPILER.matcher(text); compiler.find(); ) {
      int start = startOfPath(text, compiler);
      if (start < compiler.start()) {
        String path = text.substring(start, compiler.start(1) - 1);
        found.add(of(path, compiler.group(1), start, compiler.end()));
      }
    }
    found.sort(Comparator.comparingInt(SourceLocation::start));
    List<SourceLocation> kept = new ArrayList<>();
    for (SourceLocation each : found) {
      if (!SYSTEM.matcher(each.path).matches()
          && (kept.isEmpty() || kept.getLast().end <= each.start)) {
        kept.add(each);
      }
    }
    return kept;
  }

  public static Optional<SourceLocation> at(String text, int column) {
    return in(text).stream().filter(each -> each.start <= column && column < each.end).findFirst();
  }

  /** Whether a file of this name is one that output could name. */
  public static boolean isLinkable(String name) {
    return COMPILER.matcher(name + ":1").find();
  }

  private static SourceLocation of(String path, String line, int start, int end) {
    return new SourceLocation(path, Integer.parseInt(line), start, end);
  }

  /** Nothing marks the start of a name with spaces, so this goes by what tools print before it. */
  private static int startOfPath(String text, Matcher ending) {
    int clause = after(text, ending.start(), NEVER_IN_A_PATH);
    int start = -1;
    for (Matcher lead = LEAD.matcher(text).region(clause, ending.start()); lead.find(); ) {
      if (lead.group("path") != null) {
        return lead.start();
      }
      start = lead.end();
    }
    boolean fromCompiler =
        ending.group(2) != null
            || VERDICT.matcher(text).region(ending.end(), text.length()).lookingAt();
    if (clause == 0 && fromCompiler && start < 0) {
      start = text.length() - text.stripLeading().length();
    }
    return start >= 0 ? start : after(text, ending.start(), NEVER_IN_A_PATH + AROUND_A_WORD);
  }

  /** The place after the last of {@code marks} that stands before {@code end}. */
  private static int after(String text, int end, String marks) {
    int at = end;
    while (at > 0 && marks.indexOf(text.charAt(at - 1)) < 0) {
      at--;
    }
    return at;
  }
}
