package dev.anole.crds.formats;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes words for a POSIX shell. */
public final class Shell {
  private Shell() {}

  /** Whatever the word holds, the shell reads it as one word of plain text. */
  public static String quote(String word) {
    return word.matches("[\\w@%+:,./-][\\w@%+=:,./-]*")
        ? word
        : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String line(List<String> words) {
    return words.stream().map(Shell::quote).collect(joining(" "));
  }
}
