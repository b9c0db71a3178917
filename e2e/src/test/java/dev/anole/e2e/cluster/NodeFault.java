package dev.anole.e2e.cluster;

import dev.anole.e2e.support.Faults;

/** The two ways in which a node falls silent. */
enum NodeFault {
  CUT,
  KILLED;

  Faults.Fault hit(Faults faults, String node) {
    return this == CUT ? faults.cutNode(node) : faults.killNode(node);
  }
}
