package dev.anole.crds.formats;

import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a record from its components by name, without the start-up cost of Jackson. */
public final class Records {
  private Records() {}

  /** A copy of {@code original} with one component replaced. */
  public static <T extends Record> T with(T original, Class<T> type, String name, Object value) {
    Map<String, @Nullable Object> values = new HashMap<>();
    try {
      for (RecordComponent component : type.getRecordComponents()) {
        values.put(component.getName(), component.getAccessor().invoke(original));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read a " + type.getSimpleName(), e);
    }
    values.put(name, value);
    return of(type, values);
  }

  /** A component that is not among {@code values} is null. */
  public static <T> T of(Class<T> type, Map<String, ? extends @Nullable Object> values) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] arguments = new Object[components.length];
    Set<String> unused = new HashSet<>(values.keySet());
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      arguments[i] = values.get(components[i].getName());
      unused.remove(components[i].getName());
    }
    try {
      if (!unused.isEmpty()) {
        throw new NoSuchFieldException(unused.toString());
      }
      return type.getConstructor(types).newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a " + type.getSimpleName(), e);
    }
  }
}
