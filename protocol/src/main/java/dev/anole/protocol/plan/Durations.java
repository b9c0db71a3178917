package dev.anole.protocol.plan;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations such as {@code 30s}, {@code 1m30s} and {@code 0.5s}, with the meaning CEL gives them.
 */
public final class Durations {
  private static final String TERM = "([0-9]{1,6}(?:[.][0-9]{1,3})?)(ms|s|m|h)";

  /** The CRD and {@link #parse} share these two, and so accept the same texts. */
  public static final String PATTERN = "^(" + TERM + ")+$";

  public static final int LONGEST_TEXT = 20;

  private static final Pattern TERMS = Pattern.compile(TERM);

  private Durations() {}

  /** Reads the value of {@code field}, which an error names. */
  public static Duration parse(String field, String text) {
    if (text.length() > LONGEST_TEXT || !text.matches(PATTERN)) {
      throw new IllegalArgumentException(
          field + " must be a duration such as 30s, 1m30s or 500ms, but is \"" + text + "\"");
    }
    Duration sum = Duration.ZERO;
    for (Matcher term = TERMS.matcher(text); term.find(); ) {
      long thousandths = new BigDecimal(term.group(1)).movePointRight(3).longValueExact();
      sum = sum.plus(unit(term.group(2)).multipliedBy(thousandths).dividedBy(1000));
    }
    return sum;
  }

  private static Duration unit(String symbol) {
    return switch (symbol) {
      case "h" -> Duration.ofHours(1);
      case "m" -> Duration.ofMinutes(1);
      case "s" -> Duration.ofSeconds(1);
      default -> Duration.ofMillis(1);
    };
  }
}
