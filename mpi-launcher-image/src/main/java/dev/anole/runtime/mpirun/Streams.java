package dev.anole.runtime.mpirun;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The caller's standard output and error. A file among them can be wound back for a step's rerun.
 */
final class Streams {
  private final FileOutputStream stdout = new FileOutputStream(FileDescriptor.out);
  private final OutputStream stderr = new FileOutputStream(FileDescriptor.err);
  private final boolean isFile = Files.isRegularFile(Path.of("/proc/self/fd/1"));
  private long start = -1;
  private long expectedSize;
  private boolean hasOtherWriters;

  void write(boolean isError, byte[] bytes) throws IOException {
    if (isFile && start < 0) {
      start = file().position();
      expectedSize = file().size();
    }
    checkForOtherWriters();
    (isError ? stderr : stdout).write(bytes);
    // Standard error may or may not go to the same file.
    expectedSize = isFile && isError ? file().size() : expectedSize + bytes.length;
  }

  /** Takes back what has been written to a file. Returns false if that would cost others' lines. */
  boolean rewind() throws IOException {
    if (start >= 0) {
      checkForOtherWriters();
      if (hasOtherWriters) {
        return false;
      }
      file().truncate(start);
      start = -1;
    }
    return true;
  }

  private void checkForOtherWriters() throws IOException {
    hasOtherWriters |= isFile && file().size() != expectedSize;
  }

  private FileChannel file() {
    return stdout.getChannel();
  }
}
