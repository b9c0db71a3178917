package dev.anole.eclipse.editor.text;

import java.util.function.Function;

/** Double quotes, which YAML and JDL write alike but for unprintable characters. */
public final class Quotes {
  private Quotes() {}

  /** {@code spell} writes each character that the two have no common escape for. */
  public static String around(String value, Function<Character, String> spell) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < value.length(); i++) {
      char letter = value.charAt(i);
      quoted.append(
          switch (letter) {
            case '"', '\\' -> "\\" + letter;
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            default -> spell.apply(letter);
          });
    }
    return quoted.append('"').toString();
  }
}
