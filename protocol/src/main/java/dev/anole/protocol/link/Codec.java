package dev.anole.protocol.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a family of message records into bytes and back. The records are the schema: components are
 * written in order (an {@code Optional} as a list), and a member of a sealed interface is preceded
 * by its place among the permitted ones. Nothing outside the family can be instantiated.
 *
 * <p>General serialization libraries would cost an agent more start-up time than all the rest.
 */
public final class Codec<T> {
  private final Class<T> family;
  private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

  private record Field(Method accessor, Type type) {}

  /** What reflection says of a record (its constructor and fields) or of a sealed interface. */
  private record Shape(
      @Nullable Constructor<?> constructor, List<Field> fields, List<Class<?>> members) {}

  public Codec(Class<T> family) {
    this.family = family;
  }

  public byte[] encode(T message) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);
    try {
      write(new DataOutputStream(bytes), family, requireNonNull(message));
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot encode " + message, e);
    }
    return bytes.toByteArray();
  }

  public T decode(byte[] frame) throws ProtocolException {
    ByteBuffer in = ByteBuffer.wrap(frame);
    T message;
    try {
      message = family.cast(read(in, family));
    } catch (InvocationTargetException e) {
      throw new ProtocolException("a message breaks a rule: " + e.getCause());
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new ProtocolException("a message is malformed: " + e);
    }
    if (in.hasRemaining()) {
      throw new ProtocolException("a message is followed by stray bytes");
    }
    return message;
  }

  private void write(DataOutputStream out, Type type, Object value)
      throws IOException, ReflectiveOperationException {
    switch (value) {
      case Boolean flag -> out.writeBoolean(flag);
      case Integer number -> out.writeInt(number);
      case Long number -> out.writeLong(number);
      case String text -> writeBytes(out, text.getBytes(UTF_8));
      case Bytes bytes -> writeBytes(out, bytes.array());
      case Duration duration -> out.writeLong(duration.toMillis());
      case Instant instant -> out.writeLong(instant.toEpochMilli());
      case Enum<?> constant -> writeBytes(out, constant.name().getBytes(UTF_8));
      case Optional<?> item -> write(out, type, item.stream().toList());
      case List<?> items -> {
        out.writeInt(items.size());
        for (Object item : items) {
          write(out, itemType(type), requireNonNull(item));
        }
      }
      default -> writeRecord(out, (Class<?>) type, value);
    }
  }

  private void writeRecord(DataOutputStream out, Class<?> declared, Object value)
      throws IOException, ReflectiveOperationException {
    Class<?> type = declared;
    while (type.isSealed()) {
      List<Class<?>> members = shape(type).members();
      int place = 0;
      while (!members.get(place).isInstance(value)) {
        place++;
      }
      out.writeByte(place);
      type = members.get(place);
    }
    for (Field field : shape(type).fields()) {
      write(out, field.type(), requireNonNull(field.accessor().invoke(value)));
    }
  }

  private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private Object read(ByteBuffer in, Type type) throws ReflectiveOperationException {
    if (!(type instanceof Class<?> plain)) {
      List<Object> items = new ArrayList<>();
      for (int left = readLength(in); left > 0; left--) {
        items.add(read(in, itemType(type)));
      }
      return ((ParameterizedType) type).getRawType() == Optional.class
          ? items.stream().findFirst()
          : Collections.unmodifiableList(items);
    } else if (plain == boolean.class) {
      return in.get() != 0;
    } else if (plain == int.class || plain == Integer.class) {
      return in.getInt();
    } else if (plain == long.class || plain == Long.class) {
      return in.getLong();
    } else if (plain == String.class) {
      return new String(readBytes(in), UTF_8);
    } else if (plain == Bytes.class) {
      return Bytes.of(readBytes(in));
    } else if (plain == Duration.class) {
      return Duration.ofMillis(in.getLong());
    } else if (plain == Instant.class) {
      return Instant.ofEpochMilli(in.getLong());
    } else if (plain.isEnum()) {
      return readConstant(in, plain);
    }
    return readRecord(in, plain);
  }

  private Object readRecord(ByteBuffer in, Class<?> type) throws ReflectiveOperationException {
    Shape shape = shape(type);
    if (shape.constructor() == null) {
      return readRecord(in, shape.members().get(in.get()));
    }
    Object[] components = new Object[shape.fields().size()];
    for (int i = 0; i < components.length; i++) {
      components[i] = read(in, shape.fields().get(i).type());
    }
    return shape.constructor().newInstance(components);
  }

  private static Object readConstant(ByteBuffer in, Class<?> type) {
    String name = new String(readBytes(in), UTF_8);
    for (Object constant : type.getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(name)) {
        return constant;
      }
    }
    throw new IllegalArgumentException("not a " + type.getSimpleName());
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[readLength(in)];
    in.get(bytes);
    return bytes;
  }

  /** Every item takes at least a byte, so a false length cannot make us allocate much. */
  private static int readLength(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    return length;
  }

  private static Type itemType(Type list) {
    return ((ParameterizedType) list).getActualTypeArguments()[0];
  }

  private Shape shape(Class<?> type) throws NoSuchMethodException {
    Shape shape = shapes.get(type);
    if (shape == null) {
      shape = type.isSealed() ? sealedShape(type) : recordShape(type);
      shapes.put(type, shape);
    }
    return shape;
  }

  private static Shape sealedShape(Class<?> type) {
    Class<?>[] members = type.getPermittedSubclasses();
    Arrays.sort(members, Comparator.comparing(Class::getName)); // Reflection promises no order.
    return new Shape(null, List.of(), List.of(members));
  }

  private static Shape recordShape(Class<?> type) throws NoSuchMethodException {
    RecordComponent[] components = type.getRecordComponents();
    List<Field> fields = new ArrayList<>();
    Class<?>[] parameters = new Class<?>[components.length];
    for (RecordComponent component : components) {
      parameters[fields.size()] = component.getType();
      fields.add(new Field(component.getAccessor(), component.getGenericType()));
    }
    return new Shape(type.getDeclaredConstructor(parameters), fields, List.of());
  }
}
