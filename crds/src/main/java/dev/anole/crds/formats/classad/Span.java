package dev.anole.crds.formats.classad;

import dev.anole.crds.formats.Place;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The part of a file that an expression was read from. */
public record Span(Place place, Supplier<String> source) {
  /** For what no file holds. */
  static final Span NONE = new Span(Place.wholeOf(Path.of("")), () -> "");

  /** As written, but on one line. */
  public String text() {
    return source.get().replaceAll("\\s+", " ");
  }
}
