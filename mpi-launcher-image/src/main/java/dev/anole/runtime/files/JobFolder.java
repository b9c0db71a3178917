package dev.anole.runtime.files;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Tree;
import dev.anole.protocol.manager.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A worker's copy of the job's files. One thread changes it; any may ask what it was given. */
public final class JobFolder {
  /**
   * A file this large is a hard link to its blob, to save the time and room of a copy. If the
   * program writes to it, the blob's checksum shows that, and others fetch it from elsewhere.
   */
  private static final long LINKED_SIZE = 8 << 20;

  private final Path root;
  private final Shelf shelf;
  private volatile Map<String, Entry> given = Map.of();

  public JobFolder(Path root, Shelf shelf) throws IOException {
    this.root = Files.createDirectories(root);
    this.shelf = shelf;
  }

  public Path root() {
    return root;
  }

  /** The bundle's entry for a file that is as the latest bundle has it. */
  public Optional<Entry> unchanged(Entry onDisk) {
    return Optional.ofNullable(given.get(onDisk.path())).filter(onDisk::looksLike);
  }

  public void empty() throws IOException {
    Folders.delete(root);
    Files.createDirectories(root);
    given = Map.of();
    shelf.dropAltered();
  }

  /**
   * Makes the changes that lead from the last bundle to this one, and leaves all else alone.
   *
   * @param asides gives a path for a file of this worker's own that is too precious to overwrite
   */
  public void apply(Manifest bundle, Function<String, Optional<String>> asides) throws IOException {
    Map<String, Entry> next = bundle.byPath();
    for (Entry old : List.copyOf(given.values()).reversed()) {
      Path file = FileNames.resolve(root, old.path());
      if (!next.containsKey(old.path())
          && hasRealParent(file)
          && look(old.path()).filter(old::looksLike).isPresent()) {
        Folders.deleteOne(file); // A folder stays if this worker has files of its own in it.
      }
    }
    for (Entry entry : bundle.entries()) {
      if (!entry.equals(given.get(entry.path()))) {
        Optional<String> aside = asides.apply(entry.path());
        if (aside.isPresent() && isOwnAndOtherThan(entry)) {
          moveAside(entry.path(), aside.get());
        }
        place(entry);
      }
    }
    given = next;
  }

  /** Makes a bundle of the folder as it is now. */
  public void snapshot(String name) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Entry entry : Tree.list(root, _ -> true)) {
      Optional<Entry> known = unchanged(entry);
      if (known.isPresent() || !entry.hasContent()) {
        entries.add(known.orElse(entry));
        continue;
      }
      try (InputStream content = Files.newInputStream(FileNames.resolve(root, entry.path()))) {
        entries.add(shelf.add(entry, name + "-" + entries.size(), content));
      } catch (NoSuchFileException deleted) {
        // A process in the background has just removed it.
      }
    }
    Manifest bundle = new Manifest(entries);
    shelf.add(name, bundle);
    given = bundle.byPath();
  }

  private boolean isOwnAndOtherThan(Entry incoming) throws IOException {
    Path file = FileNames.resolve(root, incoming.path());
    Optional<Entry> own = hasRealParent(file) ? look(incoming.path()) : Optional.empty();
    return own.filter(entry -> entry.hasContent() && unchanged(entry).isEmpty()).isPresent()
        && (!incoming.hasContent() || Files.mismatch(file, shelf.blob(incoming)) >= 0);
  }

  private void moveAside(String path, String aside) throws IOException {
    Path place = FileNames.resolve(root, aside);
    makeFolder(requireNonNull(place.getParent()));
    Files.move(FileNames.resolve(root, path), place, StandardCopyOption.REPLACE_EXISTING);
  }

  private void place(Entry entry) throws IOException {
    Path file = FileNames.resolve(root, entry.path());
    if (entry.kind() == Entry.Kind.FOLDER) {
      makeFolder(file);
      return;
    }
    makeFolder(requireNonNull(file.getParent()));
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      Folders.delete(file);
    }
    if (entry.kind() == Entry.Kind.LINK) {
      Files.createSymbolicLink(file, FileNames.of(entry.source()));
    } else if (entry.size() >= LINKED_SIZE) {
      Files.createLink(file, shelf.blob(entry));
    } else {
      Files.copy(shelf.blob(entry), file);
      entry.stamp(file);
    }
  }

  /** Nothing is written through a link, which could lead to a user's volume. */
  private void makeFolder(Path folder) throws IOException {
    if (!folder.equals(root)) {
      makeFolder(requireNonNull(folder.getParent()));
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
        Files.deleteIfExists(folder);
        Files.createDirectory(folder);
      }
    }
  }

  private boolean hasRealParent(Path file) {
    Path parent = requireNonNull(file.getParent());
    return parent.equals(root)
        || (Files.isDirectory(parent, LinkOption.NOFOLLOW_LINKS) && hasRealParent(parent));
  }

  private Optional<Entry> look(String path) throws IOException {
    Path file = FileNames.resolve(root, path);
    try {
      return Optional.of(
          Entry.of(
              path,
              file,
              Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)));
    } catch (NoSuchFileException deleted) {
      return Optional.empty();
    }
  }
}
