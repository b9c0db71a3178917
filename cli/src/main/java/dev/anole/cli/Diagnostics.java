package dev.anole.cli;

import dev.anole.crds.formats.Diagnostic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Shows what a reader has found in a job file. */
final class Diagnostics {
  private Diagnostics() {}

  static void print(List<Diagnostic> diagnostics, Console console) {
    for (Diagnostic diagnostic : diagnostics) {
      Terminal.Colour colour =
          switch (diagnostic.severity()) {
            case ERROR -> Terminal.Colour.BAD;
            case WARNING -> Terminal.Colour.WARNING;
            case NOTE -> Terminal.Colour.PLAIN;
          };
      console
          .err()
          .println(
              Terminal.ERRORS.paint(
                  colour, Terminal.printable(Advice.withOptions(diagnostic.toString()))));
    }
  }

  /** For {@code -o json}. */
  static Map<String, Object> data(Diagnostic diagnostic) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("severity", diagnostic.severity().name().toLowerCase(Locale.ROOT));
    data.put("file", diagnostic.place().file().toString());
    data.put("line", diagnostic.place().line());
    data.put("column", diagnostic.place().column());
    data.put("message", Advice.withOptions(diagnostic.message()));
    Optional.ofNullable(diagnostic.suggestion()).ifPresent(name -> data.put("suggestion", name));
    return data;
  }
}
