package dev.anole.e2e.support;

import java.time.Duration;

/** For faults that must last a while. To wait for something, use {@link Namespace#eventually}. */
public final class Pause {
  private Pause() {}

  public static void of(Duration length) {
    try {
      Thread.sleep(length);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
