package dev.anole.crds.formats.classad;

import static dev.anole.crds.formats.classad.Values.UNDEFINED;

import dev.anole.crds.formats.classad.Values.Failure;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The operators that always evaluate all their operands. */
final class Operators {
  private Operators() {}

  static Object unary(String operator, Object operand) {
    if (operand instanceof Failure || UNDEFINED.equals(operand)) {
      return operand;
    }
    return switch (operand) {
      case Boolean truth when operator.equals("!") -> !truth;
      case Long number when operator.equals("~") -> ~number;
      case Number number when operator.equals("+") -> number;
      case Number number when operator.equals("-") -> binary("-", 0L, number);
      default -> new Failure(operator + " does not apply to " + Values.describe(operand));
    };
  }

  static Object binary(String operator, Object left, Object right) {
    if (operator.equals("is") || operator.equals("isnt")) {
      return identical(left, right) == operator.equals("is");
    }
    if (left instanceof Failure || right instanceof Failure) {
      return left instanceof Failure ? left : right;
    }
    if (UNDEFINED.equals(left) || UNDEFINED.equals(right)) {
      // An operand that no other could go with is an error even so.
      Object known = UNDEFINED.equals(left) ? right : left;
      boolean fits = UNDEFINED.equals(known) || known instanceof Number;
      return fits || apply(operator, known, known) != null
          ? UNDEFINED
          : new Failure(operator + " does not apply to " + Values.describe(known));
    }
    Object result = apply(operator, left, right);
    return result != null
        ? result
        : new Failure(
            "%s does not apply to %s and %s"
                .formatted(operator, Values.describe(left), Values.describe(right)));
  }

  /** Lists and ads have no equality of content, so each is identical to itself alone. */
  @SuppressWarnings("ReferenceEquality")
  static boolean identical(Object left, Object right) {
    return switch (left) {
      case Failure failure -> right instanceof Failure;
      case List<?> list -> left == right;
      case Ad ad -> right instanceof Ad other && ad.written() == other.written();
      default -> left.equals(right);
    };
  }

  /** Null if the types do not fit. */
  private static @Nullable Object apply(String operator, Object left, Object right) {
    IntPredicate comparison = comparison(operator);
    if (left instanceof Long a && right instanceof Long b) {
      return comparison != null ? comparison.test(a.compareTo(b)) : integers(operator, a, b);
    }
    if (left instanceof Number a && right instanceof Number b) {
      double x = a.doubleValue();
      double y = b.doubleValue();
      return comparison != null
          ? (Object) comparison.test((int) Math.signum(x - y))
          : reals(operator, x, y);
    }
    if (left instanceof String a && right instanceof String b && comparison != null) {
      return comparison.test(a.compareToIgnoreCase(b));
    }
    return (left instanceof Boolean a && right instanceof Boolean b)
        ? truths(operator, a, b)
        : null;
  }

  private static @Nullable IntPredicate comparison(String operator) {
    return switch (operator) {
      case "==" -> order -> order == 0;
      case "!=" -> order -> order != 0;
      case "<" -> order -> order < 0;
      case "<=" -> order -> order <= 0;
      case ">" -> order -> order > 0;
      case ">=" -> order -> order >= 0;
      default -> null;
    };
  }

  private static Object integers(String operator, long a, long b) {
    try {
      return switch (operator) {
        case "+" -> Math.addExact(a, b);
        case "-" -> Math.subtractExact(a, b);
        case "*" -> Math.multiplyExact(a, b);
        case "/" -> Math.divideExact(a, b);
        case "%" -> a % b;
        case "&" -> a & b;
        case "|" -> a | b;
        case "^" -> a ^ b;
        case "<<" -> a << b;
        case ">>" -> a >> b;
        default -> a >>> b;
      };
    } catch (ArithmeticException e) {
      return outOfRange((double) b);
    }
  }

  private static @Nullable Object reals(String operator, double a, double b) {
    Double result =
        switch (operator) {
          case "+" -> a + b;
          case "-" -> a - b;
          case "*" -> a * b;
          case "/" -> a / b;
          case "%" -> a % b;
          default -> null;
        };
    return result == null || Double.isFinite(result) ? result : outOfRange(b);
  }

  private static Failure outOfRange(double right) {
    return new Failure(right == 0 ? "division by zero" : "the number is too large");
  }

  private static @Nullable Boolean truths(String operator, boolean a, boolean b) {
    return switch (operator) {
      case "==" -> a == b;
      case "!=", "^" -> a != b;
      case "&" -> a && b;
      case "|" -> a || b;
      default -> null;
    };
  }
}
