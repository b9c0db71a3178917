package dev.anole.eclipse.tests.driver;

import java.util.List;
import org.eclipse.swt.graphics.Point;

/** The real mouse pointer, for what only its motion brings about, such as a hover. */
public final class Pointer {
  private Pointer() {}

  /** To a place on the screen. */
  public static void moveTo(Point place) {
    // Entering a widget is not yet moving within it.
    for (int x : List.of(place.x + 1, place.x)) {
      Keyboard.xdotool("mousemove", List.of(Integer.toString(x), Integer.toString(place.y)));
    }
  }
}
