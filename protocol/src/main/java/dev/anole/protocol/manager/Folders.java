package dev.anole.protocol.manager;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Cleans up after workers. */
public final class Folders {
  private Folders() {}

  /** Removes a tree without following links, as far as it can: a leftover is no reason to fail. */
  public static void delete(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // It is gone already, or a process that is still ending has changed it.
    }
  }
}
