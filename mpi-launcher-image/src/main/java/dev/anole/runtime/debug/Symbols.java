package dev.anole.runtime.debug;

import dev.anole.protocol.door.Backtrace.Frame;
import dev.anole.runtime.os.Native;
import dev.anole.runtime.os.SharedLibrary;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Names the code at an address, from symbol tables and, where there is any, from DWARF. */
final class Symbols {
  private static final int DIE_SIZE = 32;
  private static final int ATTRIBUTE_SIZE = 24;
  private static final int DW_TAG_INLINED_SUBROUTINE = 0x1d;
  private static final int DW_TAG_SUBPROGRAM = 0x2e;
  private static final int DW_AT_COMP_DIR = 0x1b;
  private static final int DW_AT_CALL_FILE = 0x58;
  private static final int DW_AT_CALL_LINE = 0x59;
  private static final int DW_AT_LINKAGE_NAME = 0x6e;

  /** The names of C++ templates can fill pages. */
  private static final int LONGEST_NAME = 300;

  private final Arena arena = Arena.global();
  private final SharedLibrary libdw;
  private final long session;

  /** The JVM's own copy, for its demangler. */
  private final SharedLibrary libstdcxx =
      SharedLibrary.load(System.getProperty("java.home") + "/lib/libstdc++.so.6");

  private record Line(String file, int number) {}

  Symbols(SharedLibrary libdw, long session) {
    this.libdw = libdw;
    this.session = session;
  }

  /** One frame for each function that was inlined there, innermost first, then the real one. */
  List<Frame> at(long address) {
    long module = libdw.call("dwfl_addrmodule", session, address);
    if (module == 0) {
      return List.of(new Frame("", "", 0, ""));
    }
    String library =
        Native.string(libdw.call("dwfl_module_info", module)).replaceFirst("^\\[vdso.*", "vdso");
    String function = demangled(Native.string(libdw.call("dwfl_module_addrname", module, address)));
    Line line = lineAt(module, address);
    long bias = newWord();
    long unit = libdw.call("dwfl_module_addrdie", module, address, bias);
    List<Frame> frames = new ArrayList<>();
    for (long scope : scopes(unit, address - Native.word(bias))) {
      int tag = (int) libdw.call("dwarf_tag", scope);
      if (tag == DW_TAG_INLINED_SUBROUTINE) {
        frames.add(frame(nameOf(scope), line, unit, library));
        line = callerOf(scope, unit);
      } else if (tag == DW_TAG_SUBPROGRAM) {
        function = nameOf(scope);
        break;
      }
    }
    frames.add(frame(function, line, unit, library));
    return frames;
  }

  private Frame frame(String function, Line line, long unit, String library) {
    // libdw puts the compiler's folder in front of the name that the compiler was given.
    String folder = unit == 0 ? "" : text(unit, DW_AT_COMP_DIR);
    String file =
        !folder.isEmpty() && line.file.startsWith(folder + "/")
            ? line.file.substring(folder.length() + 1)
            : line.file;
    String name =
        function.length() > LONGEST_NAME ? function.substring(0, LONGEST_NAME) + "..." : function;
    return new Frame(name, file.replaceFirst("^(\\./)+", ""), line.number, library);
  }

  private Line lineAt(long module, long address) {
    long record = libdw.call("dwfl_module_getsrc", module, address);
    long number = newWord();
    String file = Native.string(libdw.call("dwfl_lineinfo", record, 0, number));
    return new Line(file, Native.int32(number));
  }

  /** The entries that enclose an address, innermost first, across inlined calls. */
  private List<Long> scopes(long unit, long address) {
    long array = newWord();
    if (unit == 0 || (int) libdw.call("dwarf_getscopes", unit, address, array) <= 0) {
      return List.of();
    }
    int count = (int) libdw.call("dwarf_getscopes_die", Native.word(array), array);
    return IntStream.range(0, count)
        .mapToObj(i -> Native.word(array) + (long) i * DIE_SIZE)
        .toList();
  }

  private Line callerOf(long inlined, long unit) {
    long files = newWord();
    libdw.call("dwarf_getsrcfiles", unit, files, 0);
    long file = libdw.call("dwarf_filesrc", Native.word(files), number(inlined, DW_AT_CALL_FILE));
    return new Line(Native.string(file), (int) number(inlined, DW_AT_CALL_LINE));
  }

  /** Only C++ needs the linker's name, which has the class and the parameters. */
  private String nameOf(long function) {
    String linked = text(function, DW_AT_LINKAGE_NAME);
    return linked.startsWith("_Z")
        ? demangled(linked)
        : Native.string(libdw.call("dwarf_diename", function));
  }

  private String demangled(String symbol) {
    String name = symbol.replaceFirst("@.*", "");
    long plain =
        name.startsWith("_Z") ? libstdcxx.call("__cxa_demangle", Native.copy(arena, name)) : 0;
    return plain == 0 ? name : Native.string(plain);
  }

  private String text(long entry, int attribute) {
    return Native.string(libdw.call("dwarf_formstring", attribute(entry, attribute)));
  }

  private long number(long entry, int attribute) {
    long value = newWord();
    libdw.call("dwarf_formudata", attribute(entry, attribute), value);
    return Native.word(value);
  }

  /** A null pointer if it has none, which libdw's readers accept. */
  private long attribute(long entry, int name) {
    return libdw.call("dwarf_attr_integrate", entry, name, Native.allocate(arena, ATTRIBUTE_SIZE));
  }

  private long newWord() {
    return Native.allocate(arena, Long.BYTES);
  }
}
