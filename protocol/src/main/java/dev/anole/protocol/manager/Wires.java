package dev.anole.protocol.manager;

import dev.anole.protocol.link.Wire;

/** The two ends of a link between a runtime and its resource manager. */
public final class Wires {
  /** Room for a report on the largest job. */
  private static final int LARGEST_FRAME = 4 << 20;

  static final Wire<ToManager, FromManager> MANAGER =
      Wire.of(ToManager.class, FromManager.class, LARGEST_FRAME);

  public static final Wire<FromManager, ToManager> RUNTIME = MANAGER.otherEnd();

  private Wires() {}
}
