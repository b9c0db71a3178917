package dev.anole.crds.formats.manifest;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an unquoted word means to kubectl, which reads YAML 1.1: "yes" is true, and 0755 octal. */
final class PlainScalars {
  private static final int LONGEST_NUMBER = 64;
  private static final Pattern INTEGER =
      Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|0[oO]?([0-7]+)|0[bB]([01]+))");
  private static final int[] RADIX_OF_GROUP = {0, 0, 16, 8, 2};
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?([.][0-9]+|[0-9]+([.][0-9]*)?)([eE][-+]?[0-9]{1,2})?");

  private PlainScalars() {}

  static @Nullable Object resolve(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> null;
      case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> true;
      case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> false;
      default ->
          text.length() <= LONGEST_NUMBER && "+-.0123456789".indexOf(text.charAt(0)) >= 0
              ? number(text)
              : text;
    };
  }

  private static Object number(String text) {
    String digits = text.replace("_", "");
    Matcher integer = INTEGER.matcher(digits);
    if (integer.matches()) {
      for (int group = 2; group < RADIX_OF_GROUP.length; group++) {
        if (integer.group(group) != null) {
          return new BigInteger(integer.group(1) + integer.group(group), RADIX_OF_GROUP[group]);
        }
      }
    }
    if (!DECIMAL.matcher(digits).matches()) {
      return text;
    }
    BigDecimal number = new BigDecimal(digits).stripTrailingZeros();
    return number.scale() <= 0 ? number.toBigInteger() : (Object) number.doubleValue();
  }
}
