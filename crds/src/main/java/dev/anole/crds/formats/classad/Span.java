package dev.anole.crds.formats.classad;

import dev.anole.crds.formats.Place;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The part of a file that an expression was read from. {@code size} is in characters. */
public record Span(Place place, int size, Supplier<String> source) {
  /** For what no file holds. */
  static final Span NONE = new Span(Place.wholeOf(Path.of("")), 0, () -> "");

  /** As written, but on one line. */
  public String text() {
    return source.get().replaceAll("\\s+", " ");
  }
}
