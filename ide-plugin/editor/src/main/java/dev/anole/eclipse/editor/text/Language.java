package dev.anole.eclipse.editor.text;

import java.util.List;
import java.util.Optional;

/** All that the editor knows of one format. No method reads a file or needs a display. */
public interface Language {
  /** Scans at least this range, and as little else as the language allows. */
  Outline scan(String text, int start, int end);

  default Outline scan(String text) {
    return scan(text, 0, text.length());
  }

  List<Proposal> complete(Outline outline, int offset);

  /** For the word that holds the character at the offset. */
  Optional<Help> help(Outline outline, int offset);

  /** {@code finding} must be about the outline's text. */
  List<Fix> fixes(Outline outline, Finding finding);

  /** Changes that no diagnostic calls for. */
  List<Fix> assists(Outline outline);

  /** What to put after a line break that is typed at the offset. */
  String indentationAfter(Outline outline, int offset);

  boolean forbidsTabs();

  /** What starts a comment that ends with its line. */
  List<String> commentMarks();

  List<FormField> fields();

  List<JobText> jobs(Outline outline);

  /**
   * The form's view of the text of one job.
   *
   * @throws Findings.Stop if it is not well-formed
   */
  JobForm form(String job);
}
