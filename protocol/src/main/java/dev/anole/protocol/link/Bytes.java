package dev.anole.protocol.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes with the equality of a value. The array is shared, not copied: nobody may change it. */
public final class Bytes {
  public static final Bytes EMPTY = new Bytes(new byte[0]);

  private final byte[] array;

  private Bytes(byte[] array) {
    this.array = array;
  }

  public static Bytes of(byte[] array) {
    return new Bytes(array);
  }

  public static Bytes of(String text) {
    return new Bytes(text.getBytes(UTF_8));
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return array.length;
  }

  public String text() {
    return new String(array, UTF_8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(array);
  }

  @Override
  public String toString() {
    return "(" + array.length + " bytes)";
  }
}
