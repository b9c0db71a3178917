package dev.anole.crds.formats.classad;

import static dev.anole.crds.formats.classad.Values.UNDEFINED;
import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.formats.classad.Values.Failure;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** The functions of the language. */
public enum Builtin {
  MEMBER(
      "Member(value, list)",
      2,
      2,
      "whether the list has the value; strings match in any letter case."),
  IS_MEMBER(
      "isMember(value, list)",
      2,
      2,
      "whether the list has exactly the value, in the same letter case."),
  FQAN_MEMBER("fqanMember(fqan, list)", 2, 2, "whether a rule in the list covers the VOMS name."),
  REGEXP(
      "RegExp(pattern, string)",
      2,
      3,
      "whether the pattern, in RE2's syntax, is found in the string. A third argument \"i\" ignores letter case."),
  ANY_MATCH(
      "anyMatch(ads, condition)",
      2,
      2,
      "whether any ad of the list, as `target`, meets the condition."),
  ALL_MATCH(
      "allMatch(ads, condition)",
      2,
      2,
      "whether every ad of the list, as `target`, meets the condition."),
  IF_THEN_ELSE(
      "ifThenElse(condition, then, else)",
      3,
      3,
      "the second value if the condition is true, and otherwise the third."),
  IS_UNDEFINED(
      "isUndefined(value)", 1, 1, "whether the value is `undefined`, as a missing attribute is."),
  IS_ERROR("isError(value)", 1, 1, "whether the value is `error`."),
  STRCAT("strcat(value, ...)", 0, Integer.MAX_VALUE, "the values joined into one string."),
  TO_UPPER("toUpper(string)", 1, 1, "the string in capitals."),
  TO_LOWER("toLower(string)", 1, 1, "the string in small letters."),
  SIZE("size(string or list)", 1, 1, "how many characters or items it has."),
  RANDOM("random(bound)", 0, 1, "a number from 0 up to the bound, or up to 1."),
  INT("int(value)", 1, 1, "the value as a whole number, cut toward 0."),
  REAL("real(value)", 1, 1, "the value as a real number."),
  STRING("string(value)", 1, 1, "the value as a string."),
  FLOOR("floor(number)", 1, 1, "the number, rounded down."),
  CEILING("ceiling(number)", 1, 1, "the number, rounded up."),
  ROUND("round(number)", 1, 1, "the nearest whole number.");

  private final String usage;
  private final int fewest;
  private final int most;
  private final String meaning;

  Builtin(String usage, int fewest, int most, String meaning) {
    this.usage = usage;
    this.fewest = fewest;
    this.most = most;
    this.meaning = meaning;
  }

  public String usage() {
    return usage;
  }

  /** What it gives, to follow its usage and a colon. */
  public String meaning() {
    return meaning;
  }

  public String spelling() {
    return usage.substring(0, usage.indexOf('('));
  }

  boolean takes(int arguments) {
    return arguments >= fewest && arguments <= most;
  }

  Object call(Evaluator evaluator, List<Expr> given, Ad scope) {
    return switch (this) {
      case IF_THEN_ELSE -> evaluator.choose(given.get(0), given.get(1), given.get(2), scope);
      case IS_UNDEFINED -> UNDEFINED.equals(evaluator.value(given.getFirst(), scope));
      case IS_ERROR -> evaluator.value(given.getFirst(), scope) instanceof Failure;
      case ANY_MATCH, ALL_MATCH -> match(evaluator, given.get(0), given.get(1), scope);
      default -> {
        List<Object> values = evaluator.values(given, scope);
        Object exceptional = Values.exceptional(values);
        yield exceptional != null ? exceptional : strict(values, evaluator);
      }
    };
  }

  private Object match(Evaluator evaluator, Expr items, Expr condition, Ad scope) {
    Object ads = evaluator.value(items, scope);
    if (!(ads instanceof List<?> list)) {
      return requireNonNullElse(Values.exceptional(List.of(ads)), misuse());
    }
    boolean decisive = this == ANY_MATCH;
    for (Object ad : list) {
      if (Boolean.TRUE.equals(evaluator.valueFor(ad, condition, scope)) == decisive) {
        return decisive;
      }
    }
    return !decisive;
  }

  private Object strict(List<Object> values, Evaluator evaluator) {
    Object first = values.isEmpty() ? 1.0 : values.getFirst();
    return switch (this) {
      case MEMBER, IS_MEMBER, FQAN_MEMBER -> member(first, values.get(1), evaluator);
      case REGEXP ->
          values.stream().allMatch(String.class::isInstance)
              ? Regex.find(
                  (String) first,
                  (String) values.get(1),
                  values.size() > 2 ? (String) values.get(2) : "",
                  evaluator)
              : misuse();
      case STRCAT, STRING -> concatenate(values, evaluator);
      case TO_UPPER -> first instanceof String text ? text.toUpperCase(Locale.ROOT) : misuse();
      case TO_LOWER -> first instanceof String text ? text.toLowerCase(Locale.ROOT) : misuse();
      case SIZE -> size(first);
      case RANDOM -> random(first);
      default -> convert(first);
    };
  }

  private Object member(Object value, Object items, Evaluator evaluator) {
    if (!Values.isSimple(value) || items instanceof Ad) {
      return misuse();
    }
    // As everywhere in JDL, a single value stands for a list of one.
    for (Object item : items instanceof List<?> list ? list : List.of(items)) {
      evaluator.spend(1 + (value instanceof String text ? text.length() / 8 : 0));
      boolean same =
          switch (this) {
            case MEMBER -> Boolean.TRUE.equals(Operators.binary("==", value, item));
            case IS_MEMBER -> Operators.identical(value, item);
            default ->
                value instanceof String fqan && item instanceof String rule && covers(rule, fqan);
          };
      if (same) {
        return true;
      }
    }
    return false;
  }

  /** In VOMS, a role or capability of NULL is the same as none, and "/*" takes all subgroups. */
  private static boolean covers(String rule, String fqan) {
    String wanted = rule.replace("/Role=NULL", "").replace("/Capability=NULL", "");
    String given = fqan.replace("/Role=NULL", "").replace("/Capability=NULL", "");
    return wanted.endsWith("/*")
        ? (given + "/").startsWith(wanted.substring(0, wanted.length() - 1))
        : given.equals(wanted);
  }

  private Object concatenate(List<Object> values, Evaluator evaluator) {
    StringBuilder text = new StringBuilder();
    for (Object value : values) {
      if (!Values.isSimple(value)) {
        return misuse();
      }
      evaluator.spend(value.toString().length());
      text.append(value);
    }
    return text.toString();
  }

  private Object size(Object value) {
    return switch (value) {
      case String text -> (long) text.length();
      case List<?> list -> (long) list.size();
      case Ad ad -> (long) ad.attributes().size();
      default -> misuse();
    };
  }

  private Object random(Object bound) {
    return switch (bound) {
      case Long whole when whole > 0 -> ThreadLocalRandom.current().nextLong(whole);
      case Double real when real > 0 -> ThreadLocalRandom.current().nextDouble(real);
      default -> misuse();
    };
  }

  private Object convert(Object value) {
    if (value instanceof Long && this != REAL) {
      return value;
    }
    double number =
        switch (value) {
          case Number given -> given.doubleValue();
          case Boolean truth -> truth ? 1 : 0;
          case String text when text.matches("-?[0-9]{1,18}([.][0-9]{1,18})?") ->
              Double.parseDouble(text);
          default -> Double.NaN;
        };
    if (Double.isNaN(number) || (this != REAL && Math.abs(number) >= 0x1p63)) {
      return misuse();
    }
    return switch (this) {
      case INT -> (long) number;
      case FLOOR -> (long) Math.floor(number);
      case CEILING -> (long) Math.ceil(number);
      case ROUND -> Math.round(number);
      default -> (Object) number;
    };
  }

  private Failure misuse() {
    return new Failure("the arguments do not fit " + usage);
  }
}
