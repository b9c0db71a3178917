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
  private final String asideFolder;
  private final JobFolder folder;
  private final Consumer<String> warnings;
  private final Set<String> refused = ConcurrentHashMap.newKeySet();

  /** {@code root} is the ranks' working directory, which may not be the job's folder. */
  public OutputFiles(
      Path root,
      List<String> patterns,
      String worker,
      JobFolder folder,
      Consumer<String> warnings) {
    asideFolder = folderOf(worker) + "/";
    this.root = root;
    this.patterns = patterns.stream().map(FilePattern::of).toList();
    this.folder = folder;
    this.warnings = warnings;
  }

  /** Where a worker's file goes if another has its path. */
  public static String folderOf(String worker) {
    return "from-" + worker;
  }

  /** Where to keep an output file when the script's own of that path comes, for its next step. */
  public Optional<String> asideOf(String path) {
    return Optional.of(asideFolder + path).filter(_ -> !matching(path).isEmpty());
  }

  public Path fileOf(Entry entry) {
    return FileNames.resolve(root, entry.path());
  }

  public Manifest find(boolean withShared) throws IOException {
    List<Entry> found = new ArrayList<>();
    try {
      for (Entry entry : Tree.list(root, this::mayMatchIn)) {
        if (entry.kind() == Entry.Kind.LINK && Files.isDirectory(fileOf(entry))) {
          found.addAll(behind(entry));
        } else if (entry.kind() != Entry.Kind.FOLDER) {
          choose(entry, withShared).ifPresent(found::add);
        }
      }
      return new Manifest(found);
    } catch (IllegalArgumentException tooMany) {
      throw new Transfer.Refusal("among the output, " + tooMany.getMessage());
    } catch (FileSystemException unreadable) {
      throw new Transfer.Refusal("cannot read " + Trouble.describe(unreadable));
    }
  }

  private boolean mayMatchIn(String path) {
    return (path + "/").startsWith(asideFolder)
        || patterns.stream().anyMatch(pattern -> pattern.mayMatchIn(path));
  }

  private List<FilePattern> matching(String path) {
    String original = path.startsWith(asideFolder) ? path.substring(asideFolder.length()) : path;
    return patterns.stream().filter(pattern -> pattern.matches(original)).toList();
  }

  private Optional<Entry> choose(Entry entry, boolean withShared) throws IOException {
    List<FilePattern> matching = matching(entry.path());
    Optional<Entry> given = root.equals(folder.root()) ? folder.unchanged(entry) : Optional.empty();
    boolean userHasIt =
        given.filter(Shelf::isFromInput).isPresent()
            && matching.stream().allMatch(FilePattern::hasWildcard);
    if (matching.isEmpty() || userHasIt || (given.isPresent() && !withShared)) {
      return Optional.empty();
    }
    return followed(entry).map(file -> file.withSource(given.isPresent() ? SHARED : ""));
  }

  /** The files behind a link to a folder, but for those that come home under their real paths. */
  private List<Entry> behind(Entry link) throws IOException {
    Path target = fileOf(link).toRealPath();
    List<Entry> found = new ArrayList<>();
    if (!target.startsWith(root.toRealPath())) {
      warn(link);
      return found;
    }
    for (Entry entry : Tree.list(target, path -> mayMatchIn(link.path() + "/" + path))) {
      String real =
          FileNames.text(root.toRealPath().relativize(FileNames.resolve(target, entry.path())));
      String path = link.path() + "/" + entry.path();
      if (entry.kind() != Entry.Kind.FOLDER
          && !matching(path).isEmpty()
          && matching(real).isEmpty()) {
        followed(entry.withPath(path)).ifPresent(found::add);
      }
    }
    return found;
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
    warn(entry);
    return Optional.empty();
  }

  private void warn(Entry link) {
    if (refused.add(link.path())) {
      warnings.accept(
          link.path()
              + " is left out of the output: it is a link to "
              + link.source()
              + ", which is no file in the job's folder");
    }
  }
}
