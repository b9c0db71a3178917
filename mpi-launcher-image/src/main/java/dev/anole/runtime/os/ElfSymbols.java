package dev.anole.runtime.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Looks up what a 64-bit shared library exports, without loading it. */
public final class ElfSymbols {
  private static final int MAGIC = 0x464c457f;
  private static final int FILE_SECTIONS = 0x28;
  private static final int FILE_SECTION_COUNT = 0x3c;

  private static final int SECTION_BYTES = 64;
  private static final int SECTION_TYPE = 4;
  private static final int SECTION_OFFSET = 24;
  private static final int SECTION_SIZE = 32;
  private static final int SECTION_LINK = 40;
  private static final int DYNAMIC_SYMBOLS = 11;

  private static final int SYMBOL_BYTES = 24;
  private static final int SYMBOL_SECTION = 6;
  private static final int SYMBOL_VALUE = 8;

  /** Many times that of an MPI library, and still within the agent's small heap. */
  private static final int LARGEST_TABLE = 4 << 20;

  private ElfSymbols() {}

  /** Returns those of the symbols that the library defines, with their offsets in its image. */
  public static Map<String, Long> find(Path library, Set<String> names) throws IOException {
    try (FileChannel file = FileChannel.open(library)) {
      ByteBuffer header = read(file, 0, SECTION_BYTES);
      if (header.getInt(0) != MAGIC) {
        throw new IOException(library + " is not an ELF file");
      }
      long size = (long) SECTION_BYTES * header.getChar(FILE_SECTION_COUNT);
      ByteBuffer sections = read(file, header.getLong(FILE_SECTIONS), size);
      for (int at = 0; at < size; at += SECTION_BYTES) {
        if (sections.getInt(at + SECTION_TYPE) == DYNAMIC_SYMBOLS) {
          int namesAt = SECTION_BYTES * sections.getInt(at + SECTION_LINK);
          return select(section(file, sections, at), section(file, sections, namesAt), names);
        }
      }
      return Map.of();
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException(library + " is damaged", e);
    }
  }

  private static Map<String, Long> select(ByteBuffer symbols, ByteBuffer text, Set<String> names) {
    String allNames = new String(text.array(), text.arrayOffset(), text.limit(), ISO_8859_1);
    Map<Integer, String> wanted = new HashMap<>();
    for (String name : names) {
      // A linker may store a name as the tail of a longer one, so every place counts.
      for (int at = -1; (at = allNames.indexOf(name + '\0', at + 1)) >= 0; ) {
        wanted.put(at, name);
      }
    }
    Map<String, Long> found = new HashMap<>();
    for (int at = 0; at < symbols.limit() && !wanted.isEmpty(); at += SYMBOL_BYTES) {
      String name = wanted.remove(symbols.getInt(at));
      if (name != null && symbols.getShort(at + SYMBOL_SECTION) != 0) {
        found.put(name, symbols.getLong(at + SYMBOL_VALUE));
      }
    }
    return found;
  }

  private static ByteBuffer section(FileChannel file, ByteBuffer sections, int at)
      throws IOException {
    return read(file, sections.getLong(at + SECTION_OFFSET), sections.getLong(at + SECTION_SIZE));
  }

  private static ByteBuffer read(FileChannel file, long offset, long size) throws IOException {
    if (size > LARGEST_TABLE) {
      throw new IOException("a table of " + size + " bytes is too large");
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) size).order(ByteOrder.LITTLE_ENDIAN);
    if (file.read(bytes, offset) != size) {
      throw new EOFException();
    }
    return bytes;
  }
}
