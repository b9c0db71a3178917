package dev.anole.protocol.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A tree of files. No entry's path leaves the tree, or leads through a link or a file. */
public record Manifest(List<Entry> entries) {
  public static final int MOST_ENTRIES = 100_000;
  public static final int LONGEST_PATH = 1024;

  /** Room for the most entries, if their paths are of an ordinary length. */
  public static final int LARGEST_FRAME = 32 << 20;

  public static final Manifest EMPTY = new Manifest(List.of());

  public Manifest {
    entries = List.copyOf(entries);
    checkCount(entries.size());
    Map<String, Boolean> isFolder = new HashMap<>();
    for (Entry entry : entries) {
      enter(isFolder, entry.path(), entry.kind() == Entry.Kind.FOLDER);
    }
  }

  public static void checkCount(int entries) {
    if (entries > MOST_ENTRIES) {
      throw new IllegalArgumentException(
          "there are more than " + MOST_ENTRIES + " files and folders; pack them into an archive");
    }
  }

  /** Checks the paths of plain files as the constructor would. */
  public static void checkPaths(List<String> paths) {
    Map<String, Boolean> isFolder = new HashMap<>();
    paths.forEach(path -> enter(isFolder, path, false));
  }

  public long bytes() {
    return entries.stream().mapToLong(Entry::size).sum();
  }

  public Map<String, Entry> byPath() {
    Map<String, Entry> found = new LinkedHashMap<>();
    entries.forEach(entry -> found.put(entry.path(), entry));
    return found;
  }

  /**
   * Refuses a link that leads out of the tree. ".." is allowed only at a target's start, where it
   * passes through real folders; after another link it could lead anywhere.
   */
  public void requireLinksInside() {
    for (Entry entry : entries) {
      if (entry.kind() == Entry.Kind.LINK) {
        List<String> steps = new ArrayList<>(List.of(entry.source().split("/", -1)));
        steps.removeIf("."::equals);
        long up = steps.stream().takeWhile(".."::equals).count();
        long depth = entry.path().chars().filter(letter -> letter == '/').count();
        if (entry.source().startsWith("/") || up > depth || steps.lastIndexOf("..") >= up) {
          throw new IllegalArgumentException(
              entry.path() + " is a link to " + entry.source() + ", which is outside its folder");
        }
      }
    }
  }

  private static void enter(Map<String, Boolean> isFolder, String path, boolean folder) {
    if (path.length() > LONGEST_PATH) {
      throw new IllegalArgumentException(
          "a path has more than " + LONGEST_PATH + " characters: " + path.substring(0, 60) + "...");
    }
    for (String name : path.split("/", -1)) {
      if (name.isEmpty() || name.equals(".") || name.equals("..") || name.indexOf('\0') >= 0) {
        throw new IllegalArgumentException(
            "\"" + path + "\" is not a plain path inside the job's folder, such as data/mesh.dat");
      }
    }
    Boolean earlier = isFolder.put(path, folder);
    if (earlier != null && !(earlier && folder)) {
      throw new IllegalArgumentException("two files are named " + path);
    }
    for (int end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
      if (Boolean.FALSE.equals(isFolder.put(path.substring(0, end), true))) {
        throw new IllegalArgumentException(
            path + " is inside " + path.substring(0, end) + ", which is no folder");
      }
    }
  }
}
