package dev.anole.crds.formats;

import dev.anole.protocol.files.FilePattern;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A file, folder or wildcard on this machine that goes into a sandbox. As in a shell, a wildcard
 * passes over names that start with a dot.
 *
 * @param pattern relative to {@code folder} unless it is absolute; with "/" between its names
 * @param flat whether what it names goes in under its last name alone, as in JDL
 * @param executable whether it may be run, whatever its permissions here
 */
public record LocalFile(
    Path folder, String pattern, boolean flat, boolean executable, Place place) {

  /** A file or folder, and its path in the sandbox. */
  public record Found(Path source, String target) {}

  /** Whether it may stand for other names than its own. */
  public boolean hasWildcard() {
    return hasWildcard(pattern);
  }

  private static boolean hasWildcard(String text) {
    return text.contains("*") || text.contains("?");
  }

  /** What is there now, by name. */
  public List<Found> find() throws IOException {
    int firstWildcard = (pattern.replace('?', '*') + "*").indexOf('*');
    int split = hasWildcard() ? pattern.lastIndexOf('/', firstWildcard) + 1 : pattern.length();
    List<String> names = new ArrayList<>(List.of(pattern.substring(split).split("/", -1)));
    names.removeIf(String::isEmpty);
    Set<Path> sources = new TreeSet<>();
    try {
      expand(folder.resolve(pattern.substring(0, split)), names, sources, new HashSet<>());
    } catch (InvalidPathException e) {
      throw new IOException("that is no valid file name here", e);
    } catch (DirectoryIteratorException e) {
      throw new IOException(e.getCause());
    }
    return sources.stream().map(source -> new Found(source, target(source))).toList();
  }

  private String target(Path source) {
    Path whole = source.toAbsolutePath().normalize();
    Path base = flat ? whole.getParent() : folder.toAbsolutePath().normalize();
    return base == null ? "" : base.relativize(whole).toString().replace(File.separatorChar, '/');
  }

  /** {@code visited} keeps a pattern with many "**" from taking exponential time. */
  private static void expand(Path at, List<String> names, Set<Path> found, Set<Object> visited)
      throws IOException {
    if (!visited.add(List.of(at, names.size()))) {
      return;
    }
    // A "**" at the end adds nothing, since a folder goes in whole.
    if (names.isEmpty() || names.equals(List.of("**"))) {
      if (Files.exists(at)) {
        found.add(at);
      }
      return;
    }
    String name = names.getFirst();
    List<String> rest = names.subList(1, names.size());
    if (!hasWildcard(name)) {
      expand(at.resolve(name), rest, found, visited);
    } else if (name.equals("**")) {
      expand(at, rest, found, visited);
      for (Path child : children(at, "*")) {
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          expand(child, names, found, visited);
        }
      }
    } else {
      for (Path child : children(at, name)) {
        expand(child, rest, found, visited);
      }
    }
  }

  private static List<Path> children(Path folder, String wildcard) throws IOException {
    List<Path> children = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      FilePattern pattern = new FilePattern(wildcard, List.of(wildcard));
      try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
        for (Path child : listing) {
          String name = child.getFileName().toString();
          if (pattern.matches(name) && (wildcard.startsWith(".") || !name.startsWith("."))) {
            children.add(child);
          }
        }
      }
    }
    return children;
  }
}
