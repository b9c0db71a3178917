package dev.anole.protocol.door;

import java.util.List;

/** What a visitor is told. */
public sealed interface FromDoor {
  /** Sent while an answer takes time, so that silence means a lost connection. */
  record Alive() implements FromDoor {}

  record Done() implements FromDoor {}

  /** The reason is a sentence for the user. */
  record Refused(String why) implements FromDoor {}

  record Log(LogEntry entry) implements FromDoor {}

  record Workers(Layout layout) implements FromDoor {}

  record Stacks(List<Backtrace> backtraces) implements FromDoor {}
}
