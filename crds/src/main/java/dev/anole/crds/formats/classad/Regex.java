package dev.anole.crds.formats.classad;

import com.google.re2j.PatternSyntaxException;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.classad.Values.Failure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** RegExp(), on RE2, whose time grows only with the sizes of the pattern and the string. */
final class Regex {
  /** In characters, with counted repetitions written out. */
  private static final int LARGEST = 4000;

  private static final Pattern REPETITION =
      Pattern.compile("([)}]?)[{]([0-9]{1,4})(?:,([0-9]{0,4}))?(?=[}])");

  /** RE2/J never ends folding the case of some other letters. */
  private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\x00-\\x7f]|\\\\(x[{]|[pP])");

  private Regex() {}

  static Object find(String pattern, String text, String options, Evaluator evaluator) {
    long size = size(pattern);
    if (size > LARGEST) {
      return new Failure("a pattern may have at most " + LARGEST + " characters, written out");
    } else if (BEYOND_ASCII.matcher(pattern).find()) {
      return new Failure("a pattern may name only ASCII characters");
    }
    evaluator.spend(size + size * text.length() / 16);
    int flags = Ad.key(options).contains("i") ? com.google.re2j.Pattern.CASE_INSENSITIVE : 0;
    try {
      return com.google.re2j.Pattern.compile(pattern, flags).matcher(text).find();
    } catch (PatternSyntaxException e) {
      return new Failure(Findings.quote(pattern) + " is no pattern: " + e.getDescription());
    }
  }

  /** An upper bound: the repetition of a group is taken to repeat all of the pattern. */
  private static long size(String pattern) {
    long size = pattern.length();
    for (Matcher found = REPETITION.matcher(pattern); size <= LARGEST && found.find(); ) {
      String upper =
          found.group(3) == null || found.group(3).isEmpty() ? found.group(2) : found.group(3);
      int times = Math.max(1, Integer.parseInt(upper));
      size = found.group(1).isEmpty() ? size + times : size * times;
    }
    return size;
  }
}
