package dev.anole.client;

/** Hears how a long operation is doing. Any thread may call it. */
public interface Progress {
  Progress NONE = new Progress() {};

  /** What is being waited for now. It replaces what was said before; empty means nothing. */
  default void waiting(String what) {}

  /** A transfer has come this far. It is over when {@code done} equals {@code total}. */
  default void moved(String what, long done, long total) {}

  /** Something that the user should be able to read afterwards. */
  default void note(String sentence) {}

  /** Something that is left in disorder, of which the user must hear even after cancelling. */
  default void warn(String sentence) {
    note(sentence);
  }
}
