package dev.anole.crds.formats;

import java.util.List;

/** A mechanical way to mend what a {@link Diagnostic} finds at its place, for an editor. */
public sealed interface Remedy {
  /** Takes out the field or attribute that is named there. */
  record Remove() implements Remedy {}

  /**
   * Adds a field to the mapping that is named or starts there, or an attribute to the ad.
   *
   * @param path the names that lead from there to the new field
   * @param value empty if only the author can know it
   */
  record Add(List<String> path, String value) implements Remedy {}

  /** Adds a string to a list that is an attribute of the same ad. */
  record Include(String attribute, String item) implements Remedy {}

  /** Puts one of these strings in place of the value. */
  record Choose(List<String> values) implements Remedy {}

  /** Makes a string of the value. */
  record Quote() implements Remedy {}

  /** Puts this in place of the text, exactly so. */
  record Replace(String text) implements Remedy {}

  /** Puts this after the token that starts there. */
  record Append(String text) implements Remedy {}

  /** Turns the file's tabs into spaces, taking them to have one of these widths. */
  record Untab(List<Integer> widths) implements Remedy {}
}
