package dev.anole.protocol.files;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Reads a folder's files, folders and links. Pipes, sockets and devices are left out. */
public final class Tree {
  private Tree() {}

  /**
   * Lists what is below {@code root}, sorted by path. Links are not followed.
   *
   * @param wanted asked of each path; a folder that is not wanted is not entered
   */
  public static List<Entry> list(Path root, Predicate<String> wanted) throws IOException {
    List<Entry> entries = new ArrayList<>();
    Path start = root.toRealPath();
    Files.walkFileTree(
        start,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            return folder.equals(start) || add(folder, attributes)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (!attributes.isOther()) {
              add(file, attributes);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException problem)
              throws IOException {
            // A running program may have deleted it.
            if (problem instanceof NoSuchFileException || !wanted.test(pathOf(file))) {
              return FileVisitResult.CONTINUE;
            }
            throw problem;
          }

          private boolean add(Path file, BasicFileAttributes attributes) throws IOException {
            String path = pathOf(file);
            if (!wanted.test(path)) {
              return false;
            }
            entries.add(Entry.of(path, file, attributes));
            Manifest.checkCount(entries.size());
            return true;
          }

          private String pathOf(Path file) {
            return FileNames.text(start.relativize(file));
          }
        });
    entries.sort(Comparator.comparing(Entry::path));
    return entries;
  }
}
