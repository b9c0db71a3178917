package dev.anole.protocol.plan;

/** Checks whose messages are written for the user. */
final class Require {
  private Require() {}

  static void that(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }

  static void between(String field, int value, int least, int most) {
    that(
        value >= least && value <= most,
        field + " must be from " + least + " to " + most + ", but is " + value);
  }
}
