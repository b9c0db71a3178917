package dev.anole.eclipse.editor.text;

/** The form cannot make a change safely. The message is a sentence for the user. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Refusal(String message) {
    super(message, null, false, false);
  }

  /** For a change that the reader would not understand as it was meant. */
  public static Refusal unsafe() {
    return new Refusal(
        "This cannot be written here without changing something else. Edit it on the Source page.");
  }
}
