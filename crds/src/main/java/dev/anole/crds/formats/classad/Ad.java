package dev.anole.crds.formats.classad;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ad as a value: its attributes, and the ad around it, where other names are looked up. */
public final class Ad {
  private final Expr.AdOf written;
  private final @Nullable Ad outer;

  public Ad(Expr.AdOf written, @Nullable Ad outer) {
    this.written = written;
    this.outer = outer;
  }

  /** One whose attributes are constants. */
  public static Ad of(Map<String, ?> values) {
    Map<String, Expr.Attribute> attributes = new LinkedHashMap<>();
    values.forEach(
        (name, value) ->
            attributes.put(
                key(name),
                new Expr.Attribute(name, Span.NONE.place(), new Expr.Literal(value, Span.NONE))));
    return new Ad(new Expr.AdOf(attributes, Span.NONE), null);
  }

  /** Names are the same in any letter case. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public Expr.@Nullable Attribute get(String name) {
    return written.attributes().get(key(name));
  }

  public Collection<Expr.Attribute> attributes() {
    return written.attributes().values();
  }

  public Expr.AdOf written() {
    return written;
  }

  public @Nullable Ad outer() {
    return outer;
  }

  public Ad root() {
    return outer == null ? this : outer.root();
  }
}
