package dev.anole.runtime.pmix;

import static dev.anole.runtime.os.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.os.Native;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The layouts and numbers of {@code pmix_common.h}, which the PMIx standard keeps stable. */
final class Abi {
  static final int SUCCESS = 0;
  static final int ERR_TIMEOUT = -24;
  static final int ERR_BAD_PARAM = -27;
  static final int ERR_OUT_OF_RESOURCE = -29;
  static final int ERR_NOT_FOUND = -46;
  static final int ERR_DUPLICATE_KEY = -53;
  static final int OPERATION_SUCCEEDED = -157;
  static final int ERR_JOB_FAILED_TO_LAUNCH = -181;
  static final int ERR_PROC_TERM_WO_SYNC = -200;

  static final int RANGE_LOCAL = 2;
  static final int PERSIST_FIRST_READ = 1;

  static final int APP_SIZE = 56;
  static final int APP_COMMAND = 0;
  static final int APP_ARGV = 8;
  static final int APP_ENV = 16;
  static final int APP_CWD = 24;
  static final int APP_MAX_PROCS = 32;
  static final int APP_INFO = 40;
  static final int APP_INFO_COUNT = 48;

  private static final int PROC_SIZE = 260;
  private static final int PROC_RANK = 256;
  private static final int KEY_SIZE = 512;
  private static final int INFO_SIZE = 552;
  private static final int INFO_VALUE = 520;
  private static final int VALUE_DATA = 8;
  private static final int PDATA_SIZE = 808;
  private static final int PDATA_KEY = 260;
  private static final int PDATA_VALUE = 776;
  private static final int DATA_ARRAY_SIZE = 24;
  private static final int DATA_ARRAY_COUNT = 8;
  private static final int DATA_ARRAY_ITEMS = 16;

  private static final short BOOL = 1;
  private static final short STRING = 3;
  private static final short UINT16 = 13;
  private static final short UINT32 = 14;
  private static final short PROC = 22;
  private static final short INFO = 24;
  private static final short BYTE_OBJECT = 27;
  private static final short DATA_ARRAY = 39;
  private static final short PROC_RANK_TYPE = 40;

  private Abi() {}

  /** A {@code pmix_info_t} to be written: {@code value} is one of the types of the factories. */
  record Attribute(String key, short type, Object value) {
    static Attribute flag(String key) {
      return new Attribute(key, BOOL, true);
    }

    static Attribute text(String key, String value) {
      return new Attribute(key, STRING, Bytes.of(value));
    }

    static Attribute uint16(String key, int value) {
      return new Attribute(key, UINT16, (short) value);
    }

    static Attribute uint32(String key, int value) {
      return new Attribute(key, UINT32, value);
    }

    static Attribute rank(String key, int value) {
      return new Attribute(key, PROC_RANK_TYPE, value);
    }

    static Attribute proc(String key, RankId value) {
      return new Attribute(key, PROC, value);
    }

    static Attribute group(String key, Attribute... members) {
      return new Attribute(key, DATA_ARRAY, members);
    }
  }

  /** A {@code pmix_value_t} in the library's memory, valid during the call that supplied it. */
  record Value(long address) {
    boolean isBinary() {
      return MEMORY.get(JAVA_SHORT, address) == BYTE_OBJECT;
    }

    boolean isText() {
      return MEMORY.get(JAVA_SHORT, address) == STRING;
    }

    Bytes bytes() {
      long data = address + VALUE_DATA;
      if (isBinary()) {
        return Bytes.of(Native.bytes(Native.word(data), Native.word(data + Long.BYTES)));
      } else if (isText()) {
        long text = Native.word(data);
        return text == 0 ? Bytes.EMPTY : Bytes.of(Native.bytes(text, Native.libc("strlen", text)));
      }
      throw new IllegalArgumentException("a value is neither text nor bytes");
    }

    RankId proc() {
      if (MEMORY.get(JAVA_SHORT, address) != PROC) {
        throw new IllegalArgumentException("a value is not a process");
      }
      return readProc(Native.word(address + VALUE_DATA));
    }

    int int8() {
      return MEMORY.get(JAVA_BYTE, address + VALUE_DATA);
    }

    int int32() {
      return Native.int32(address + VALUE_DATA);
    }
  }

  static RankId readProc(long address) {
    return new RankId(
        WorldId.ofNamespace(Native.string(address)), Native.int32(address + PROC_RANK));
  }

  static List<RankId> readProcs(long array, long count) {
    List<RankId> procs = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      procs.add(readProc(array + i * PROC_SIZE));
    }
    return procs;
  }

  static Map<String, Value> readInfos(long array, long count) {
    Map<String, Value> infos = new LinkedHashMap<>();
    for (long at = array; at < array + count * INFO_SIZE; at += INFO_SIZE) {
      infos.put(Native.string(at), new Value(at + INFO_VALUE));
    }
    return infos;
  }

  /** A {@code pmix_proc_t} starts with its namespace, so this also serves as one. */
  static long proc(Arena arena, String namespace, int rank) {
    long address = Native.allocate(arena, PROC_SIZE);
    writeProc(address, namespace, rank);
    return address;
  }

  static long proc(Arena arena, RankId id) {
    return proc(arena, id.world().namespace(), id.rank());
  }

  static long namespace(Arena arena, WorldId world) {
    return proc(arena, new RankId(world, RankId.ALL));
  }

  static long infos(Arena arena, List<Attribute> infos) {
    long array = Native.allocate(arena, (long) INFO_SIZE * infos.size());
    long at = array;
    for (Attribute info : infos) {
      writeKey(at, info.key());
      writeValue(arena, at + INFO_VALUE, info.type(), info.value());
      at += INFO_SIZE;
    }
    return array;
  }

  /** An array of {@code pmix_pdata_t}. */
  static long publications(Arena arena, List<Publication> names) {
    long array = Native.allocate(arena, (long) PDATA_SIZE * names.size());
    long at = array;
    for (Publication name : names) {
      writeProc(at, name.publisher().world().namespace(), name.publisher().rank());
      writeKey(at + PDATA_KEY, name.key());
      writeValue(arena, at + PDATA_VALUE, name.binary() ? BYTE_OBJECT : STRING, name.value());
      at += PDATA_SIZE;
    }
    return array;
  }

  private static void writeProc(long address, String namespace, int rank) {
    MEMORY.asSlice(address, PROC_RANK).setString(0, namespace);
    MEMORY.set(JAVA_INT, address + PROC_RANK, rank);
  }

  private static void writeKey(long address, String key) {
    byte[] bytes = key.getBytes(UTF_8);
    MemorySegment.copy(bytes, 0, MEMORY, JAVA_BYTE, address, Math.min(bytes.length, KEY_SIZE - 1));
  }

  private static void writeValue(Arena arena, long address, short type, Object value) {
    MEMORY.set(JAVA_SHORT, address, type);
    long data = address + VALUE_DATA;
    switch (value) {
      case Boolean flag -> MEMORY.set(JAVA_BOOLEAN, data, flag);
      case Short number -> MEMORY.set(JAVA_SHORT, data, number);
      case Integer number -> MEMORY.set(JAVA_INT, data, number);
      case RankId id -> MEMORY.set(JAVA_LONG, data, proc(arena, id));
      case Bytes bytes -> {
        MEMORY.set(JAVA_LONG, data, Native.copy(arena, bytes.array()));
        MEMORY.set(JAVA_LONG, data + Long.BYTES, bytes.size()); // A string ignores the size.
      }
      case Attribute[] members -> {
        long array = Native.allocate(arena, DATA_ARRAY_SIZE);
        MEMORY.set(JAVA_SHORT, array, INFO);
        MEMORY.set(JAVA_LONG, array + DATA_ARRAY_COUNT, members.length);
        MEMORY.set(JAVA_LONG, array + DATA_ARRAY_ITEMS, infos(arena, List.of(members)));
        MEMORY.set(JAVA_LONG, data, array);
      }
      default -> throw new IllegalArgumentException("cannot write " + value);
    }
  }
}
