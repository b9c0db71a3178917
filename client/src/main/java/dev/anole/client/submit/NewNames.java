package dev.anole.client.submit;

import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import dev.anole.crds.MpiJob;
import java.util.Locale;
import java.util.Random;

/** Makes up names for jobs. */
public final class NewNames {
  /** As in Kubernetes: without vowels, so that no word comes about. */
  private static final String LETTERS = "bcdfghjklmnpqrstvwxz2456789";

  private static final int RANDOM_LETTERS = 5;
  private static final int LONGEST_STEM = 24;

  private NewNames() {}

  /** "src/My_Solver.c" gives "my-solver-x7k2p". */
  public static String unique(String file) {
    String stem =
        file.replaceAll("(?s).*[/\\\\]", "")
            .replaceAll("[.][^.]*$", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-");
    stem = stem.substring(0, Math.min(stem.length(), LONGEST_STEM)).replaceAll("^-|-$", "");
    return (stem.isEmpty() ? "job" : stem) + ending();
  }

  /** As in "-x7k2p". */
  static String ending() {
    return new Random()
        .ints(RANDOM_LETTERS, 0, LETTERS.length())
        .mapToObj(at -> LETTERS.substring(at, at + 1))
        .collect(joining("", "-", ""));
  }

  /** So that a name does not grow with each run. A number is the user's own, and stays. */
  static String withoutEnding(String name) {
    return name.replaceFirst("-(?!\\d+$)[" + LETTERS + "]{" + RANDOM_LETTERS + "}$", "");
  }

  public static String checked(String name) {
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
