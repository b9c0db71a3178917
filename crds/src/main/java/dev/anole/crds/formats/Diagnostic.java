package dev.anole.crds.formats;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something to tell the author of a job file.
 *
 * @param suggestion the nearest valid name, which can replace the text at {@code place}
 * @param remedy another way to mend it
 */
public record Diagnostic(
    Severity severity,
    Place place,
    String message,
    @Nullable String suggestion,
    @Nullable Remedy remedy) {

  public Diagnostic(Severity severity, Place place, String message, @Nullable String suggestion) {
    this(severity, place, message, suggestion, null);
  }

  /** Only an error keeps a file from being used. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE
  }

  /** The message, with the suggestion. */
  public String sentence() {
    return suggestion == null ? message : message + "; did you mean " + suggestion + "?";
  }

  /** In the form that compilers use, and editors therefore understand. */
  @Override
  public String toString() {
    return place + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + sentence();
  }
}
