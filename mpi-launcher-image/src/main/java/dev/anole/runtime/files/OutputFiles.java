package dev.anole.runtime.files;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.files.FilePattern;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Tree;
import dev.anole.protocol.files.Trouble;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Finds the files on a worker that the job's {@code output} names. */
public final class OutputFiles {
  /** The source of an entry for a file that this worker has as all others do. */
  public static final String SHARED = "shared";

  private final Path root;
  private final List<FilePattern> patterns;
  private final JobFolder folder;
  private final Consumer<String> warnings;
  private final Set<String> refused = ConcurrentHashMap.newKeySet();

  /** {@code root} is the ranks' working directory, which may not be the job's folder. */
  public OutputFiles(
      Path root, List<String> patterns, JobFolder folder, Consumer<String> warnings) {
    this.root = root;
    this.patterns = patterns.stream().map(FilePattern::of).toList();
    this.folder = folder;
    this.warnings = warnings;
  }

  public Path fileOf(Entry entry) {
    return FileNames.resolve(root, entry.path());
  }

  public Manifest find(boolean withShared) throws IOException {
    List<Entry> found = new ArrayList<>();
    try {
      for (Entry entry :
          Tree.list(
              root, path -> patterns.stream().anyMatch(pattern -> pattern.mayMatchIn(path)))) {
        List<FilePattern> matching =
            patterns.stream().filter(pattern -> pattern.matches(entry.path())).toList();
        if (matching.isEmpty() || entry.kind() == Entry.Kind.FOLDER) {
          continue;
        }
        Optional<Entry> given =
            root.equals(folder.root()) ? folder.unchanged(entry) : Optional.empty();
        boolean userHasIt =
            given.filter(Shelf::isFromInput).isPresent()
                && matching.stream().allMatch(FilePattern::hasWildcard);
        if (!userHasIt && (given.isEmpty() || withShared)) {
          followed(entry)
              .ifPresent(file -> found.add(file.withSource(given.isPresent() ? SHARED : "")));
        }
      }
      return new Manifest(found);
    } catch (IllegalArgumentException tooMany) {
      throw new Transfer.Refusal("among the output, " + tooMany.getMessage());
    } catch (FileSystemException unreadable) {
      throw new Transfer.Refusal("cannot read " + Trouble.describe(unreadable));
    }
  }

  /** A link comes home as the file that it leads to, if that is inside. */
  private Optional<Entry> followed(Entry entry) throws IOException {
    Path file = fileOf(entry);
    if (entry.kind() != Entry.Kind.LINK) {
      return Optional.of(entry);
    } else if (Files.isRegularFile(file) && file.toRealPath().startsWith(root.toRealPath())) {
      return Optional.of(
          Entry.of(entry.path(), file, Files.readAttributes(file, BasicFileAttributes.class)));
    }
    if (refused.add(entry.path())) {
      warnings.accept(
          entry.path()
              + " is left out of the output: it is a link to "
              + entry.source()
              + ", which is no file in the job's folder");
    }
    return Optional.empty();
  }
}
