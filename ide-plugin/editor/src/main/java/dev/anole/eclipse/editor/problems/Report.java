package dev.anole.eclipse.editor.problems;

import dev.anole.eclipse.editor.text.Finding;
import java.util.List;

/** What the validator has found in exactly this text. */
public record Report(String text, List<Finding> findings) {
  public static final Report NONE = new Report("", List.of());

  /** None if the text has changed since. */
  public List<Finding> findingsIn(String current) {
    return text.equals(current) ? findings : List.of();
  }
}
