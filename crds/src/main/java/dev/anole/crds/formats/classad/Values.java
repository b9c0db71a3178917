package dev.anole.crds.formats.classad;

import dev.anole.crds.formats.Findings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of the language are Long, Double, Boolean, String, List, {@link Ad}, {@link
 * #UNDEFINED} and {@link Failure}.
 */
public final class Values {
  public static final Object UNDEFINED = Absent.UNDEFINED;

  private enum Absent {
    UNDEFINED
  }

  /** The value "error", with its cause. */
  public record Failure(String why) {}

  private Values() {}

  /** What a strict operation gives if one of its operands is an error or undefined, or null. */
  static @Nullable Object exceptional(List<?> operands) {
    Object result = null;
    for (Object operand : operands) {
      if (operand instanceof Failure) {
        return operand;
      } else if (UNDEFINED.equals(operand)) {
        result = operand;
      }
    }
    return result;
  }

  public static boolean isSimple(Object value) {
    return value instanceof String || value instanceof Number || value instanceof Boolean;
  }

  /** For a message. */
  public static String describe(Object value) {
    return switch (value) {
      case String text -> "the string " + Findings.quote(text);
      case List<?> list -> "a list";
      case Ad ad -> "an ad";
      case Failure failure -> "an error (" + failure.why() + ")";
      case Absent absent -> "undefined";
      default -> value.toString();
    };
  }
}
