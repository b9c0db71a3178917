package dev.anole.crds.formats.manifest;

import dev.anole.crds.formats.Place;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A part of a YAML or JSON document that knows its place. */
sealed interface Node {
  Place place();

  /**
   * A single value.
   *
   * @param value a String, Boolean, BigInteger or Double, or null
   * @param text as it was written
   */
  record Scalar(@Nullable Object value, String text, Place place) implements Node {}

  record Sequence(List<Node> items, Place place) implements Node {}

  record Mapping(Map<String, Field> fields, Place place) implements Node {
    /** As for the API server, a field whose value is null is not there. */
    @Nullable Node get(String name) {
      Field field = fields.get(name);
      return field == null || field.value().isNull() ? null : field.value();
    }

    @Nullable String text(String name) {
      return get(name) instanceof Scalar scalar ? scalar.text() : null;
    }

    /** The place of a field's name, or else that of this mapping. */
    Place placeOf(String name) {
      Field field = fields.get(name);
      return field == null ? place : field.key();
    }

    Mapping without(Collection<String> names) {
      Map<String, Field> kept = new LinkedHashMap<>(fields);
      kept.keySet().removeAll(names);
      return new Mapping(kept, place);
    }

    Mapping with(String name, Node value) {
      Map<String, Field> changed = new LinkedHashMap<>(fields);
      changed.put(name, new Field(placeOf(name), value));
      return new Mapping(changed, place);
    }
  }

  record Field(Place key, Node value) {}

  default boolean isNull() {
    return this instanceof Scalar scalar && scalar.value() == null;
  }
}
