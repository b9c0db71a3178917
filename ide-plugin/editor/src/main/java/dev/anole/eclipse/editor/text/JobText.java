package dev.anole.eclipse.editor.text;

import java.util.List;

/**
 * Where a file has one job, in a form that can be read by itself.
 *
 * @param inherited the fields that it takes from the text around it, unless it sets them
 */
public record JobText(String title, int start, int end, List<String> inherited) {
  public JobText(String title, int start, int end) {
    this(title, start, end, List.of());
  }
}
