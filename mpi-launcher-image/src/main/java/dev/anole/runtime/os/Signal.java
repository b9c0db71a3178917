package dev.anole.runtime.os;

/** The signals that the agent uses, with their numbers on Linux. */
public enum Signal {
  KILL(9),
  PIPE(13),
  TERM(15),
  CONT(18),
  STOP(19);

  final int number;

  Signal(int number) {
    this.number = number;
  }
}
