package dev.anole.crds.formats.manifest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Records;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes model objects of a document that fits the schema. Jackson would first inspect all the
 * classes of a pod template, which takes longer than the whole of {@code anole validate} may; this
 * looks only at those that the document uses.
 */
final class Binder {
  private Binder() {}

  static <T> T bind(Node node, Class<T> type) {
    try {
      return type.cast(value(node, type));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the schema does not fit " + type, e);
    }
  }

  private static Object value(Node node, Type type) throws ReflectiveOperationException {
    if (node instanceof Node.Scalar scalar) {
      return scalar(scalar, (Class<?>) type);
    }
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return collection(node, arguments[arguments.length - 1]);
    }
    Class<?> target = (Class<?>) type;
    Node.Mapping mapping = (Node.Mapping) node;
    return target.isRecord() ? record(mapping, target) : bean(mapping, target);
  }

  private static Object collection(Node node, Type element) throws ReflectiveOperationException {
    if (node instanceof Node.Sequence sequence) {
      List<Object> list = new ArrayList<>();
      for (Node item : sequence.items()) {
        list.add(value(item, element));
      }
      return list;
    }
    Map<String, Object> map = new LinkedHashMap<>();
    for (Map.Entry<String, Node.Field> field : ((Node.Mapping) node).fields().entrySet()) {
      if (!field.getValue().value().isNull()) {
        map.put(field.getKey(), value(field.getValue().value(), element));
      }
    }
    return map;
  }

  private static Object record(Node.Mapping mapping, Class<?> type)
      throws ReflectiveOperationException {
    Map<String, Object> values = new HashMap<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Node given = mapping.get(component.getName());
      if (given != null) {
        values.put(component.getName(), value(given, component.getGenericType()));
      }
    }
    return Records.of(type, values);
  }

  private static Object bean(Node.Mapping mapping, Class<?> type)
      throws ReflectiveOperationException {
    Object bean = type.getConstructor().newInstance();
    for (String name : mapping.fields().keySet()) {
      Node given = mapping.get(name);
      if (given != null) {
        java.lang.reflect.Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        field.set(bean, value(given, field.getGenericType()));
      }
    }
    return bean;
  }

  private static Object scalar(Node.Scalar scalar, Class<?> type)
      throws ReflectiveOperationException {
    Object value = requireNonNull(scalar.value());
    if (type == Quantity.class) {
      return new Quantity(value.toString());
    }
    if (value instanceof BigInteger number && (type == Long.class || type == long.class)) {
      return number.longValue();
    }
    if (value instanceof BigInteger number) {
      if (number.bitLength() >= Integer.SIZE) {
        throw new Stop(scalar.place(), scalar.text() + " is too large for this field");
      }
      value = type == String.class ? number.toString() : (Object) number.intValue();
    }
    if (type == IntOrString.class) {
      return new IntOrString(value);
    }
    return type.isEnum() ? constant(type, scalar.text()) : value;
  }

  private static Object constant(Class<?> type, String spelling)
      throws ReflectiveOperationException {
    for (Object constant : type.getEnumConstants()) {
      String name = ((Enum<?>) constant).name();
      JsonProperty property = type.getField(name).getAnnotation(JsonProperty.class);
      if (spelling.equals(property == null ? name : property.value())) {
        return constant;
      }
    }
    throw new NoSuchFieldException(spelling);
  }
}
