package dev.anole.cli;

import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import dev.anole.crds.MpiJob;
import java.util.Locale;
import java.util.Random;

/** Makes up names for jobs. */
final class Names {
  /** As in Kubernetes: without vowels, so that no word comes about. */
  private static final String LETTERS = "bcdfghjklmnpqrstvwxz2456789";

  private static final int RANDOM_LETTERS = 5;
  private static final int LONGEST_STEM = 24;

  private Names() {}

  /** "src/My_Solver.c" gives "my-solver-x7k2p". */
  static String unique(String file) {
    String stem =
        file.replaceAll("(?s).*[/\\\\]", "")
            .replaceAll("[.][^.]*$", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-");
    stem = stem.substring(0, Math.min(stem.length(), LONGEST_STEM)).replaceAll("^-|-$", "");
    String random =
        new Random()
            .ints(RANDOM_LETTERS, 0, LETTERS.length())
            .mapToObj(at -> LETTERS.substring(at, at + 1))
            .collect(joining());
    return (stem.isEmpty() ? "job" : stem) + "-" + random;
  }

  static String checked(String name) {
    if (name.length() > MpiJob.LONGEST_NAME || !name.matches("[a-z0-9]([-a-z0-9]*[a-z0-9])?")) {
      throw Problem.badInput(
          "a job's name has up to "
              + MpiJob.LONGEST_NAME
              + " lower-case letters, digits and inner hyphens; not \""
              + name
              + "\"");
    }
    return name;
  }
}
