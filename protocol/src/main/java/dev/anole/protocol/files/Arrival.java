package dev.anole.protocol.files;

import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that is being received. Nothing of it is left unless it is completed. */
final class Arrival implements AutoCloseable {
  private record Open(Path path, FileOutputStream out) {}

  final Entry entry;
  private final Transfer.Receiver receiver;
  private final Trouble trouble;
  private @Nullable Open open;

  Arrival(Entry entry, Transfer.Receiver receiver, Trouble trouble) {
    this.entry = entry;
    this.receiver = receiver;
    this.trouble = trouble;
    trouble.attempt(
        () -> {
          Path path = receiver.scratch(entry);
          open = new Open(path, new FileOutputStream(path.toFile()));
        });
  }

  void write(byte[] bytes, int count) {
    trouble.attempt(() -> requireNonNull(open).out().write(bytes, 0, count));
  }

  void complete(long size, int checksum) {
    trouble.attempt(
        () -> {
          Open file = requireNonNull(open);
          if (receiver.isLasting()) {
            file.out().getFD().sync();
          }
          file.out().close();
          entry.stamp(file.path());
          receiver.arrived(entry, entry.withContent(size, checksum), file.path());
        });
  }

  @Override
  public void close() throws IOException {
    if (open != null) {
      open.out().close();
      Files.deleteIfExists(open.path());
    }
  }
}
