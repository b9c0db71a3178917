package dev.anole.crds.formats.manifest;

import static dev.anole.crds.formats.Findings.quote;
import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Remedy;
import dev.anole.protocol.plan.Durations;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a document to the CRD's schema, as the API server does under strict validation. */
final class SchemaCheck {
  private final Findings findings;

  SchemaCheck(Findings findings) {
    this.findings = findings;
  }

  void check(Node.Mapping document) {
    mapping(document, Schema.ofJob(), "", document.place());
  }

  /** {@code key} is where the value is named, which is where something missing is reported. */
  private void check(Node node, Schema schema, String path, Place key) {
    String type = schema.type();
    boolean either = type.equals(Schema.INT_OR_STRING);
    Object value = node instanceof Node.Scalar scalar ? scalar.value() : node;
    switch (value) {
      case Node.Mapping mapping when type.equals("object") -> mapping(mapping, schema, path, key);
      case Node.Sequence list when type.equals("array") -> sequence(list, schema, path, key);
      case String text when either || type.equals("string") -> text(text, schema, path, node);
      case BigInteger number when either || type.equals("integer") || type.equals("number") ->
          bounds(number, "be", "", schema, path, node.place());
      case Double number when type.equals("number") -> {}
      case Boolean flag when type.equals("boolean") -> {}
      case null, default -> wrongType(node, type, path);
    }
  }

  private void mapping(Node.Mapping mapping, Schema schema, String path, Place key) {
    String prefix = path.isEmpty() ? "" : path + ".";
    Set<String> misspelt = new HashSet<>();
    for (Map.Entry<String, Node.Field> entry : mapping.fields().entrySet()) {
      String name = entry.getKey();
      Node.Field field = entry.getValue();
      Schema inner = schema.fields().getOrDefault(name, schema.element());
      if (!findings.hasRoomFor(Diagnostic.Severity.ERROR)) {
        throw new Findings.Stop(field.key(), "there are too many errors to go on");
      } else if (inner == null) {
        String nearest = Nearest.to(name, schema.fields().keySet());
        misspelt.add(nearest);
        findings.error(
            field.key(),
            "unknown field "
                + quote(name)
                + (path.isEmpty() ? "" : " in " + path)
                + (nearest == null ? home(name, schema, prefix) : ""),
            nearest,
            new Remedy.Remove());
      } else if (!field.value().isNull()) {
        check(field.value(), inner, prefix + name, field.key());
      }
    }
    for (String name : schema.required()) {
      if (mapping.get(name) == null && !misspelt.contains(name)) {
        findings.error(key, prefix + name + " is required", null, addition(name, schema));
      }
    }
    bounds(BigInteger.valueOf(mapping.fields().size()), "have", " entries", schema, path, key);
  }

  private static Remedy addition(String name, Schema holder) {
    Schema field = requireNonNull(holder.fields().get(name));
    return new Remedy.Add(
        List.of(name),
        field.type().equals("integer") ? Long.toString(Math.max(field.least(), 1)) : "");
  }

  /** Where a field belongs that is indented one level too little, or is one of spec's own. */
  private static String home(String name, Schema schema, String prefix) {
    if (requireNonNull(Schema.ofJob().fields().get("spec")).fields().containsKey(name)) {
      return "; it belongs directly in spec";
    }
    return schema.fields().entrySet().stream()
        .filter(field -> field.getValue().fields().containsKey(name))
        .map(field -> "; it belongs in " + prefix + field.getKey())
        .findFirst()
        .orElse("");
  }

  private void sequence(Node.Sequence list, Schema schema, String path, Place key) {
    for (int i = 0; i < list.items().size(); i++) {
      Node item = list.items().get(i);
      check(item, requireNonNull(schema.element()), path + "[" + i + "]", item.place());
    }
    bounds(BigInteger.valueOf(list.items().size()), "have", " items", schema, path, key);
  }

  private void text(String text, Schema schema, String path, Node node) {
    if (!schema.allowed().isEmpty() && !schema.allowed().contains(text)) {
      findings.error(
          node.place(),
          "%s must be one of %s, but is %s"
              .formatted(path, String.join(", ", schema.allowed()), quote(text)),
          Nearest.to(text, schema.allowed()),
          new Remedy.Choose(schema.allowed()));
    } else if (text.isEmpty() && schema.least() > 0) {
      findings.error(node.place(), path + " must not be empty");
    } else if (bounds(length(text), "have", " characters", schema, path, node.place())
        && !schema.pattern().isEmpty()
        && !com.google.re2j.Pattern.compile(schema.pattern()).matcher(text).find()) {
      findings.error(node.place(), path + " must " + form(schema) + ", but is " + quote(text));
    }
  }

  private static BigInteger length(String text) {
    return BigInteger.valueOf(text.codePointCount(0, text.length()));
  }

  private static String form(Schema schema) {
    if (schema.pattern().equals(Durations.PATTERN)) {
      return "be a duration such as 30s, 1m30s or 2h";
    }
    return schema.pattern().contains("[KMGTPE]i")
        ? "be a quantity such as 2, 500m or 4Gi"
        : "match " + schema.pattern();
  }

  private boolean bounds(
      BigInteger size, String verb, String unit, Schema schema, String path, Place place) {
    boolean low = size.compareTo(BigInteger.valueOf(schema.least())) < 0;
    boolean high = size.compareTo(BigInteger.valueOf(schema.most())) > 0;
    if (low || high) {
      String bound = low ? "at least " + schema.least() : "at most " + schema.most();
      findings.error(place, "%s must %s %s%s, not %s".formatted(path, verb, bound, unit, size));
    }
    return !low && !high;
  }

  private void wrongType(Node node, String type, String path) {
    String wanted =
        switch (type) {
          case "object" -> "a mapping of names to values";
          case "array" -> "a list, such as [a, b]";
          case "string" -> "a string";
          case "boolean" -> "true or false";
          case "integer" -> "a whole number";
          case "number" -> "a number";
          default -> "a whole number or a string";
        };
    String found =
        switch (node) {
          case Node.Mapping mapping -> "a mapping";
          case Node.Sequence list -> "a list";
          case Node.Scalar scalar when scalar.isNull() -> "empty";
          case Node.Scalar scalar when scalar.value() instanceof String ->
              "the string " + quote(scalar.text());
          case Node.Scalar scalar when type.endsWith("string") ->
              scalar.text() + "; put it in quotes";
          case Node.Scalar scalar -> scalar.text();
        };
    findings.error(
        node.place(),
        path + " must be " + wanted + ", but is " + found,
        null,
        conversion(node, type));
  }

  private static @Nullable Remedy conversion(Node node, String type) {
    if (!(node instanceof Node.Scalar scalar) || scalar.isNull()) {
      return null;
    } else if (type.endsWith("string")) {
      return new Remedy.Quote();
    }
    Object bare = PlainScalars.resolve(scalar.text());
    boolean fits =
        type.equals("integer")
            ? bare instanceof BigInteger
            : type.equals("boolean") && bare instanceof Boolean;
    // Without its quotes, "010" would be 8.
    return fits && scalar.text().equals(String.valueOf(bare))
        ? new Remedy.Replace(scalar.text())
        : null;
  }
}
