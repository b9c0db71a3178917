package dev.anole.eclipse.tests.harness;

import java.util.Arrays;
import java.util.regex.Pattern;

/** Tests as Surefire names them: {@code Class} or {@code Class#method}, with commas and stars. */
record Selection(String patterns) {

  boolean includes(String className) {
    return Arrays.stream(patterns.split(",", -1))
        .anyMatch(pattern -> matches(pattern.replaceFirst("#.*", ""), simple(className)));
  }

  boolean includes(String className, String method) {
    return Arrays.stream(patterns.split(",", -1))
        .map(pattern -> pattern.contains("#") ? pattern : pattern + "#*")
        .anyMatch(pattern -> matches(pattern, simple(className) + "#" + method));
  }

  private static String simple(String className) {
    return className.replaceAll(".*\\.|\\$.*", "");
  }

  private static boolean matches(String pattern, String name) {
    return name.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
  }
}
