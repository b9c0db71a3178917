package dev.anole.runtime.message;

import dev.anole.protocol.link.Bytes;

/** An agent's answer to a {@link FromScript}. */
public sealed interface ToScript {
  record Output(boolean stderr, Bytes text) implements ToScript {}

  /**
   * The step starts again, so what it has written to a file must go. The caller answers with one
   * byte: 1 if it has gone, and 0 if not.
   */
  record Rewind() implements ToScript {}

  /** The last message. The problem is for standard error, and may be empty. */
  record Ended(int exitCode, String problem) implements ToScript {}
}
