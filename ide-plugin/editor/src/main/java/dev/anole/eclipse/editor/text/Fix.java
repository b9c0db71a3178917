package dev.anole.eclipse.editor.text;

/** A change that is right for exactly the text {@code basis}, and must be applied to no other. */
public record Fix(String label, String basis, Edit edit) {
  public static Fix of(String label, String basis, String fixed) {
    return new Fix(label, basis, Edit.between(basis, fixed));
  }
}
