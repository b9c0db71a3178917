package dev.anole.protocol.door;

/** What a visitor asks. A connection carries one request after another. */
public sealed interface ToDoor {
  /**
   * Launcher and store: answered with {@code Log} messages, and then {@code Done}, which the
   * visitor answers with {@code Thanks}.
   *
   * @param toTheEnd whether to wait for more until the launcher ends; a store never waits
   */
  record ReadLog(LogEntry.Cursor after, boolean toTheEnd) implements ToDoor {}

  record Thanks() implements ToDoor {}

  /** Launcher: answered with {@code Done} once the reader's pipe has taken it. */
  record Feed(Input input) implements ToDoor {}

  /** Launcher: answered with {@code Workers}. */
  record ShowWorkers() implements ToDoor {}

  /** Launcher: answered with {@code Stacks}. */
  record ShowStacks() implements ToDoor {}

  /** Launcher: answered with {@code Done} when the worker's end has begun. */
  record Replace(String worker) implements ToDoor {}

  /** Launcher: answered with {@code Done} when the store has the output files as they are now. */
  record Collect() implements ToDoor {}

  /** Store: a transfer of the sandbox follows. */
  record Upload() implements ToDoor {}

  /** Store: answered with a transfer of the output files. */
  record Download() implements ToDoor {}
}
