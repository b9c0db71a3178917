package dev.anole.runtime.mpirun;

/** A command line that cannot be followed. The message is for the user. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
