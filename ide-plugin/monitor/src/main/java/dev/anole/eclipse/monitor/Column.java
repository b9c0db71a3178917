package dev.anole.eclipse.monitor;

/** The columns of the tree, in their order. */
enum Column {
  NAME("Name", 28),
  STATE("State", 16),
  NODE("Node", 11),
  SUBMITTED("Submitted", 14),
  DETAILS("Details", 50);

  final String title;

  /** In average characters. */
  final int width;

  Column(String title, int width) {
    this.title = title;
    this.width = width;
  }
}
