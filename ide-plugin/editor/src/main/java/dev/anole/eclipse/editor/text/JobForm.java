package dev.anole.eclipse.editor.text;

import org.jspecify.annotations.Nullable;

/** Reads and changes the common fields in the text of one job. */
public interface JobForm {
  /**
   * What a field shows.
   *
   * @param lock why it cannot be edited; empty if it can
   */
  record Shown(String text, String lock) {
    public static Shown editable(String text) {
      return new Shown(text, "");
    }

    public static Shown locked(String text, String cause) {
      return new Shown(text, cause + ", so edit it on the Source page.");
    }
  }

  Shown show(FormField field);

  /** Where the job's text has the field. */
  @Nullable Entry entry(FormField field);

  /**
   * The job's text with the field changed and nothing else; an empty value removes it. The field
   * must not be locked.
   *
   * @throws Refusal unless the reader confirms that
   */
  String with(FormField field, String typed);
}
