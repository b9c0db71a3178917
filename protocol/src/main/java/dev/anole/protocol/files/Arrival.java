package dev.anole.protocol.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A file that is being received. Nothing of it is left unless it is completed. */
final class Arrival implements AutoCloseable {
  private record Open(Path path, FileChannel out) {}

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
          open =
              new Open(
                  path,
                  FileChannel.open(
                      path,
                      StandardOpenOption.CREATE,
                      StandardOpenOption.TRUNCATE_EXISTING,
                      StandardOpenOption.WRITE));
        });
  }

  void write(byte[] bytes, int count) {
    trouble.attempt(
        () -> {
          for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, count); rest.hasRemaining(); ) {
            requireNonNull(open).out().write(rest);
          }
        });
  }

  void complete(long size, int checksum) {
    trouble.attempt(
        () -> {
          Open file = requireNonNull(open);
          if (receiver.isLasting()) {
            file.out().force(true);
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
