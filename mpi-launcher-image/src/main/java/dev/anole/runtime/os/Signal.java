package dev.anole.runtime.os;

/** The signals that the agent uses, with their numbers on Linux. */
public enum Signal {
  HUP(1),
  INT(2),
  QUIT(3),
  KILL(9),
  USR1(10),
  USR2(12),
  PIPE(13),
  ALRM(14),
  TERM(15),
  CONT(18),
  STOP(19),
  URG(23),
  XCPU(24);

  final int number;

  Signal(int number) {
    this.number = number;
  }

  /** Takes a name such as "SIGUSR1". */
  public static Signal named(String name) {
    return valueOf(name.substring("SIG".length()));
  }
}
