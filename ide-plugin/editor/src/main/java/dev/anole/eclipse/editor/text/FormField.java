package dev.anole.eclipse.editor.text;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Shell;
import dev.anole.crds.formats.jdl.ShellWords;
import java.nio.file.Path;
import java.util.List;

/**
 * A field of the form.
 *
 * @param label with "&" before its mnemonic
 * @param path the names that lead to it from the job
 * @param hint shown while it is empty, such as its default
 */
public record FormField(
    String section,
    String label,
    Kind kind,
    List<String> path,
    String hint,
    List<String> choices,
    String description) {

  /** How a value is shown as text. */
  public enum Kind {
    TEXT,
    NUMBER,
    CHOICE,
    FLAG,
    /** A list, as the words of a shell's command line. */
    WORDS,
    /** A list, with a line for each item. */
    LINES,
    SCRIPT,
    EXPRESSION;

    public boolean hasManyLines() {
      return this == LINES || this == SCRIPT || this == EXPRESSION;
    }

    /** Whether what is typed is written without quotes. */
    public boolean takesBare(String typed) {
      return this == FLAG
          ? typed.matches("true|false")
          : this == NUMBER && typed.matches("0|-?[1-9][0-9]{0,17}");
    }
  }

  public String name() {
    return path.getLast();
  }

  /** The items of what is typed into a field for a list. */
  public List<String> items(String typed) {
    if (kind != Kind.WORDS) {
      return typed.lines().filter(line -> !line.isBlank()).toList();
    }
    try {
      return ShellWords.split(typed, Place.wholeOf(Path.of("")), new Findings(false));
    } catch (Findings.Stop unclosed) {
      throw new Refusal("Close the quote. Until then the file keeps the earlier value.");
    }
  }

  /** Whether its widget can show this item, or whole value, and give it back unchanged. */
  public boolean canShow(String value) {
    return (kind != Kind.LINES || !value.isBlank())
        && value
            .chars()
            .noneMatch(
                letter ->
                    Character.isISOControl(letter)
                        && letter != '\t'
                        && (letter != '\n' || kind != Kind.SCRIPT));
  }

  public String show(List<String> items) {
    return kind == Kind.WORDS ? Shell.line(items) : String.join("\n", items);
  }
}
