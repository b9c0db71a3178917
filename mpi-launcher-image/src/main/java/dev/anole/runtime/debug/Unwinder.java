package dev.anole.runtime.debug;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.anole.runtime.os.Native;
import dev.anole.runtime.os.SharedLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;

/**
 * Walks a stack with elfutils' libdwfl, reading the process's memory from standard input. The
 * program ends right after, so nothing is freed.
 */
final class Unwinder {
  static final int MOST_FRAMES = 128;

  private static final int MEMORY = 0;
  private static final int NO_FILE = -1;
  private static final int GO_ON = 0;
  private static final int STOP = 1;

  private final Arena arena = Arena.global();
  private final SharedLibrary libdw;
  private final int pid;
  private final long session;

  /** Takes {@link Tracee#registers}. */
  Unwinder(SharedLibrary libdw, int pid, long[] registers) throws IOException {
    this.libdw = libdw;
    this.pid = pid;
    // Dwfl_Callbacks: find_elf, find_debuginfo, section_address, debuginfo_path.
    long finders =
        words(Native.pointerTo(this::findElf), libdw.address("dwfl_standard_find_debuginfo"), 0, 0);
    session = libdw.call("dwfl_begin", finders);
    if ((int) libdw.call("dwfl_linux_proc_report", session, pid) != 0
        || (int) libdw.call("dwfl_report_end", session, 0, 0) != 0) {
      throw new IOException("cannot read the process's mappings");
    }
    // Dwfl_Thread_Callbacks: next_thread, get_thread, memory_read, set_initial_registers, and two
    // for detaching.
    long access =
        words(
            Native.pointerTo(call -> 0),
            Native.pointerTo(call -> 1),
            Native.pointerTo(call -> read(call[1], call[2], Long.BYTES) ? 1 : 0),
            Native.pointerTo(call -> setRegisters(call[0], registers)),
            0,
            0);
    if ((byte) libdw.call("dwfl_attach_state", session, 0, pid, access, 0) == 0) {
      throw new IOException("cannot read the process's program");
    }
  }

  /** The {@code Dwfl} that knows the process's files. */
  long session() {
    return session;
  }

  /** For each frame, innermost first, an address within the instruction that it is at. */
  List<Long> addresses() {
    List<Long> addresses = new ArrayList<>();
    long counter = words(0);
    long interrupted = words(0);
    Native.Callback visit =
        call -> {
          if ((byte) libdw.call("dwfl_frame_pc", call[0], counter, interrupted) == 0) {
            return STOP;
          }
          // A return address lies after its call, and may belong to the next line.
          addresses.add(Native.word(counter) - (Native.word(interrupted) == 0 ? 1 : 0));
          return addresses.size() < MOST_FRAMES ? GO_ON : STOP;
        };
    // An error only means that the walk could go no further.
    libdw.call("dwfl_getthread_frames", session, pid, Native.pointerTo(visit), 0);
    return addresses;
  }

  private int setRegisters(long thread, long[] registers) {
    int counter = registers.length - 1;
    libdw.call("dwfl_thread_state_register_pc", thread, registers[counter]);
    return (byte) libdw.call("dwfl_thread_state_registers", thread, 0, counter, words(registers));
  }

  /**
   * A waiting rank is often in the kernel's vDSO, asking for the time. That has no file, and libdw
   * would open the process's memory anew, which only an ancestor may do.
   */
  private int findElf(long[] call) {
    if (!Native.string(call[2]).startsWith("[vdso")) {
      return (int) libdw.call("dwfl_linux_proc_find_elf", call);
    }
    long start = call[3];
    long end = words(0);
    libdw.call("dwfl_module_info", call[0], 0, 0, end, 0, 0, 0, 0);
    long size = Native.word(end) - start;
    long image = Native.allocate(arena, size);
    if (read(start, image, size)) {
      Native.MEMORY.set(JAVA_LONG, call[5], libdw.call("elf_memory", image, size));
    }
    return NO_FILE;
  }

  private static boolean read(long address, long into, long size) {
    return Native.libc("pread", MEMORY, into, size, address) == size;
  }

  private long words(long... values) {
    return arena.allocateFrom(JAVA_LONG, values).address();
  }
}
