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

  /** Removes a file or an empty folder, if it can. */
  public static void deleteOne(Path path) {
    try {
      Files.delete(path);
    } catch (IOException e) {
      // It is not empty, not ours, or gone.
    }
  }

  /** Removes a tree without following links, as far as it can: a leftover is no reason to fail. */
  public static void delete(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).forEach(Folders::deleteOne);
    } catch (IOException | UncheckedIOException e) {
      // It is gone already, or a process that is still ending has changed it.
    }
  }
}
