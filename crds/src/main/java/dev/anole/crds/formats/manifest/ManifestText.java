package dev.anole.crds.formats.manifest;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Source;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What YAML text means to the reader, for an editor that changes it in place. */
public final class ManifestText {
  /**
   * A single value.
   *
   * @param value a String, Boolean, BigInteger or Double
   * @param text as it was written, less quotes and escapes
   */
  public record Scalar(Object value, String text) {}

  private ManifestText() {}

  /**
   * The documents as maps, lists and scalars, without the fields that are null.
   *
   * @throws Stop if the text is not well-formed, or gives a field twice
   */
  public static List<Object> documents(String text) {
    Findings findings = new Findings(false);
    List<Node> documents = YamlDocuments.of(Source.of(Path.of(""), text), findings);
    findings.stopAtFirstError();
    return documents.stream().map(ManifestText::data).toList();
  }

  /** What a word means without quotes: a String, Boolean, BigInteger or Double, or null. */
  public static @Nullable Object unquoted(String word) {
    return PlainScalars.resolve(word);
  }

  /** The lines of a text with spaces for the tabs that YAML forbids, as the reader takes them. */
  public static List<String> linesWithoutTabs(String text, int width) {
    return Tabs.lines(Source.of(Path.of(""), text), width);
  }

  private static Object data(Node node) {
    return switch (node) {
      case Node.Scalar scalar ->
          new Scalar(scalar.value() == null ? "" : scalar.value(), scalar.text());
      case Node.Sequence list -> list.items().stream().map(ManifestText::data).toList();
      case Node.Mapping mapping -> {
        Map<String, Object> fields = new LinkedHashMap<>();
        mapping
            .fields()
            .forEach(
                (name, field) -> {
                  if (!field.value().isNull()) {
                    fields.put(name, data(field.value()));
                  }
                });
        yield fields;
      }
    };
  }
}
