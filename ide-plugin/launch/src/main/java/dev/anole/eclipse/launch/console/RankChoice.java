package dev.anole.eclipse.launch.console;

import dev.anole.client.Problem;
import dev.anole.client.log.RankFilter;
import dev.anole.protocol.door.RankName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads and writes a set of ranks' labels, as in "0-3, 7, script". */
final class RankChoice {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,6})-(\\d{1,6})");
  private static final int LONGEST_RANGE = 10_000;

  /** Plain ranks by number, then spawned ones, then the script and Anole. */
  static final Comparator<String> ORDER =
      Comparator.comparing((String label) -> !Character.isDigit(label.charAt(0)))
          .thenComparing(label -> label.contains("."))
          .thenComparingInt(String::length)
          .thenComparing(Comparator.naturalOrder());

  private RankChoice() {}

  /**
   * Empty text gives an empty set.
   *
   * @throws Problem if a word is no rank
   */
  static Set<String> parse(String text) {
    Set<String> labels = new HashSet<>();
    for (String word : text.split("[,\\s]+", -1)) {
      Matcher range = RANGE.matcher(word);
      if (range.matches()) {
        int first = Integer.parseInt(range.group(1));
        int last = Integer.parseInt(range.group(2));
        if (last < first || last - first >= LONGEST_RANGE) {
          throw Problem.badInput("a range goes upward, over at most " + LONGEST_RANGE + " ranks");
        }
        IntStream.rangeClosed(first, last).forEach(rank -> labels.add(Integer.toString(rank)));
      } else if (!word.isEmpty()) {
        labels.add(RankFilter.checked(word));
      }
    }
    return labels;
  }

  static String text(Collection<String> labels) {
    List<Integer> numbers = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (String label : labels.stream().sorted(ORDER).toList()) {
      if (label.matches("\\d{1,9}")) {
        numbers.add(Integer.valueOf(label));
      } else {
        words.add(label);
      }
    }
    if (!numbers.isEmpty()) {
      words.addFirst(RankName.ranges(numbers).replace(",", ", "));
    }
    return String.join(", ", words);
  }
}
