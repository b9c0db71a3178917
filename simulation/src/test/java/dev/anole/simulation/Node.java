package dev.anole.simulation;

/** A machine, which can be switched off, cut off from all others, or frozen. */
final class Node {
  final String name;
  boolean off;
  boolean cut;
  long frozenUntil;

  /** Since when the control plane has not heard it, or 0. */
  long silentSince;

  /** Whether a fault has ever given a reason to lose a worker here by its silence. */
  boolean disturbed;

  Node(String name) {
    this.name = name;
  }

  boolean reaches(Node other) {
    return !off && !other.off && (equals(other) || (!cut && !other.cut));
  }

  @Override
  public String toString() {
    return name;
  }
}
