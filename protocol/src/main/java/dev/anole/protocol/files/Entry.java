package dev.anole.protocol.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;

/**
 * A file, folder or symbolic link in a {@link Manifest}. Stores keep these on disk.
 *
 * @param path relative, with "/" between its names
 * @param modified in milliseconds since 1970
 * @param checksum a file's CRC-32C, once it has been transferred
 * @param source a link's target, or the name under which a file's holder keeps its content
 */
public record Entry(String path, Kind kind, long size, long modified, int checksum, String source) {
  /** What an entry is. */
  public enum Kind {
    FILE,
    PROGRAM,
    FOLDER,
    LINK
  }

  /** Describes what is on disk. A link is followed only if {@code attributes} have followed it. */
  public static Entry of(String path, Path file, BasicFileAttributes attributes)
      throws IOException {
    if (attributes.isSymbolicLink()) {
      String target = FileNames.text(Files.readSymbolicLink(file));
      return new Entry(path, Kind.LINK, 0, 0, 0, target);
    } else if (attributes.isDirectory()) {
      return new Entry(path, Kind.FOLDER, 0, 0, 0, "");
    }
    Kind kind = Files.isExecutable(file) ? Kind.PROGRAM : Kind.FILE;
    return new Entry(
        path, kind, attributes.size(), attributes.lastModifiedTime().toMillis(), 0, "");
  }

  public boolean hasContent() {
    return kind == Kind.FILE || kind == Kind.PROGRAM;
  }

  /** Whether nothing but the content, unread, could tell the two apart. */
  public boolean looksLike(Entry other) {
    return kind == other.kind
        && size == other.size
        && modified == other.modified
        && (kind != Kind.LINK || source.equals(other.source));
  }

  public boolean hasContentOf(Entry other) {
    return size == other.size && checksum == other.checksum;
  }

  public Entry withPath(String other) {
    return new Entry(other, kind, size, modified, checksum, source);
  }

  public Entry withKind(Kind other) {
    return new Entry(path, other, size, modified, checksum, source);
  }

  public Entry withSource(String other) {
    return new Entry(path, kind, size, modified, checksum, other);
  }

  public Entry withContent(long actualSize, int actualChecksum) {
    return new Entry(path, kind, actualSize, modified, actualChecksum, source);
  }

  /** Gives a file that holds this entry's content its time and mode. */
  public void stamp(Path file) throws IOException {
    Files.setLastModifiedTime(file, FileTime.fromMillis(modified));
    PosixFileAttributeView modes = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (kind == Kind.PROGRAM && modes != null) {
      Set<PosixFilePermission> allowed = modes.readAttributes().permissions();
      allowed.add(PosixFilePermission.OWNER_EXECUTE);
      modes.setPermissions(allowed);
    }
  }
}
