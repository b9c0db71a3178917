package dev.anole.runtime.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.anole.protocol.link.Bytes;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * Calls to and from C on 64-bit Linux.
 *
 * <p>Every argument that the agent needs is an integer or a pointer, so one nine-word signature
 * serves all calls in both directions. The JVM then generates two kinds of stub instead of dozens,
 * which keeps the agent's start short. A C {@code int} is the low half of its word: read it with a
 * cast.
 */
public final class Native {
  private static final int WORDS = 9;
  private static final Linker LINKER = Linker.nativeLinker();
  private static final FunctionDescriptor SIGNATURE =
      FunctionDescriptor.of(
          JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
          JAVA_LONG, JAVA_LONG);
  private static final MethodHandle DOWNCALL = LINKER.downcallHandle(SIGNATURE);

  /** The whole address space, so that an address is an offset into it. */
  public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  public static final SharedLibrary LIBC = new SharedLibrary(LINKER.defaultLookup());

  private Native() {}

  /** A function for C to call. Words beyond its real arguments hold garbage. */
  public interface Callback {
    int call(long[] words);
  }

  public static long libc(String function, long... words) {
    return LIBC.call(function, words);
  }

  public static long call(long function, long... words) {
    long[] w = Arrays.copyOf(words, WORDS);
    try {
      return (long)
          DOWNCALL.invokeExact(
              MemorySegment.ofAddress(function),
              w[0],
              w[1],
              w[2],
              w[3],
              w[4],
              w[5],
              w[6],
              w[7],
              w[8]);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns a function pointer that stays valid for good. An exception from it ends the JVM. */
  public static long pointerTo(Callback callback) {
    try {
      MethodType type = SIGNATURE.toMethodType().insertParameterTypes(0, Callback.class);
      MethodHandle enter = MethodHandles.lookup().findStatic(Native.class, "enter", type);
      return LINKER.upcallStub(enter.bindTo(callback), SIGNATURE, Arena.global()).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  @SuppressWarnings("UnusedMethod") // Reached through a method handle.
  private static long enter(
      Callback callback, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    return callback.call(new long[] {a, b, c, d, e, f, g, h, i});
  }

  public static long word(long address) {
    return MEMORY.get(JAVA_LONG, address);
  }

  public static int int32(long address) {
    return MEMORY.get(JAVA_INT, address);
  }

  public static byte[] bytes(long address, long size) {
    return MEMORY.asSlice(address, size).toArray(JAVA_BYTE);
  }

  /** A null pointer reads as the empty string. */
  public static String string(long address) {
    return address == 0 ? "" : MEMORY.getString(address);
  }

  /** Reads a null-terminated array of strings; a null pointer reads as an empty one. */
  public static List<String> strings(long array) {
    List<String> strings = new ArrayList<>();
    for (long at = array; at != 0 && word(at) != 0; at += Long.BYTES) {
      strings.add(string(word(at)));
    }
    return strings;
  }

  /** Zeroed memory, aligned for any C type. */
  public static long allocate(Arena arena, long size) {
    return arena.allocate(size, 2 * Long.BYTES).address();
  }

  public static long copy(Arena arena, String text) {
    return arena.allocateFrom(text).address();
  }

  /** The copy is followed by a zero byte, so that it can serve as a C string. */
  public static long copy(Arena arena, byte[] bytes) {
    long address = allocate(arena, bytes.length + 1L);
    MemorySegment.copy(bytes, 0, MEMORY, JAVA_BYTE, address, bytes.length);
    return address;
  }

  /** Builds a null-terminated array of strings. */
  public static long copy(Arena arena, Collection<Bytes> strings) {
    long array = allocate(arena, (strings.size() + 1L) * Long.BYTES);
    long at = array;
    for (Bytes string : strings) {
      MEMORY.set(JAVA_LONG, at, copy(arena, string.array()));
      at += Long.BYTES;
    }
    return array;
  }
}
