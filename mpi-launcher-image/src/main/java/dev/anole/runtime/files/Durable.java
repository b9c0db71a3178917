package dev.anole.runtime.files;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.link.Codec;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** A record in a file, which a crash leaves either old or new. */
public final class Durable {
  private static final int SYNCS_AT_ONCE = 16;

  private Durable() {}

  /** {@code lasting} says whether it must outlast a power cut too. */
  public static <T> void write(Path file, Codec<T> codec, T value, boolean lasting)
      throws IOException {
    Path scratch = file.resolveSibling("." + file.getFileName());
    Files.write(scratch, codec.encode(value));
    if (lasting) {
      sync(scratch);
    }
    Files.move(scratch, file, StandardCopyOption.ATOMIC_MOVE);
    if (lasting) {
      sync(requireNonNull(file.getParent()));
    }
  }

  /** Those of a folder, by the names of their files. */
  public static <T> Map<String, T> readAll(Path folder, Codec<T> codec) throws IOException {
    Map<String, T> found = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString();
        if (!name.startsWith(".")) {
          found.put(name, codec.decode(Files.readAllBytes(file)));
        }
      }
    }
    return found;
  }

  /**
   * Writes files and folders to the disk. Many at a time, since each waits for a journal's commit.
   */
  public static void syncAll(List<Path> paths) throws IOException {
    try (ExecutorService pool = Executors.newFixedThreadPool(SYNCS_AT_ONCE)) {
      List<Callable<Path>> syncs =
          paths.stream()
              .<Callable<Path>>map(
                  path ->
                      () -> {
                        sync(path);
                        return path;
                      })
              .toList();
      for (Future<Path> sync : pool.invokeAll(syncs)) {
        sync.get();
      }
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException("cannot write to the disk: " + e.getMessage(), e);
    }
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }
}
