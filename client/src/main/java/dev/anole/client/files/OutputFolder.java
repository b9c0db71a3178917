package dev.anole.client.files;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.files.FilePattern;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of this machine that takes a job's files. Nothing is ever written outside it. */
public record OutputFolder(Path root, boolean overwrite) {
  private static final boolean ON_WINDOWS = File.separatorChar == '\\';

  /** Windows reads these as separators, drives, streams or devices, or drops their ends. */
  private static final Pattern NOT_FOR_WINDOWS =
      Pattern.compile(
          "(?is).*[\\\\:*?\"<>|\\x00-\\x1f].*|.*[. ]|(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT)[0-9¹²³]) *([.].*)?");

  /** Whether this machine can have a file of that path, which is one of a {@link Manifest}. */
  boolean canHold(String path) {
    try {
      return (!ON_WINDOWS || suitsWindows(path)) && FileNames.of(path).getRoot() == null;
    } catch (InvalidPathException e) {
      return false;
    }
  }

  static boolean suitsWindows(String path) {
    return Stream.of(path.split("/", -1))
        .noneMatch(name -> NOT_FOR_WINDOWS.matcher(name).matches());
  }

  /** Where a file goes. Fails if a link would lead it outside, or something else is in its way. */
  Path place(String path) throws IOException {
    Path place = root;
    requireFolderOrNothing(root);
    for (Iterator<String> names = List.of(path.split("/", -1)).iterator(); names.hasNext(); ) {
      place = FileNames.resolve(place, names.next());
      if (Files.exists(place, LinkOption.NOFOLLOW_LINKS)
          && !(Files.exists(place) && place.toRealPath().startsWith(root.toRealPath()))) {
        throw Problem.failed(
            place + " is a link that leads outside " + root + ", so nothing is written through it");
      } else if (names.hasNext()) {
        requireFolderOrNothing(place);
      } else if (Files.exists(place) && !Files.isRegularFile(place)) {
        throw Problem.failed(place + " is in the way of a file of that name");
      }
    }
    return place;
  }

  /** Fails now for what is sure to fail when the job's files come. */
  public void requireUsable(List<String> outputs) throws IOException {
    Path existing = root.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw Problem.badInput(
          "the output cannot go to "
              + root
              + ": "
              + existing
              + " is not a folder that you may write");
    }
    List<Path> taken = new ArrayList<>();
    for (String output : outputs) {
      if (!FilePattern.of(output).hasWildcard()
          && canHold(output)
          && Files.isRegularFile(FileNames.resolve(root, output))) {
        taken.add(FileNames.resolve(root, output));
      }
    }
    requireMayReplace(taken);
  }

  void requireMayReplace(List<Path> taken) {
    if (!overwrite && !taken.isEmpty()) {
      String which =
          taken.size() == 1
              ? taken.getFirst() + " exists"
              : taken.getFirst() + " and " + (taken.size() - 1) + " more exist";
      throw Problem.failed(which + " already").with(Problem.Remedy.CHOOSE_ANOTHER_FOLDER);
    }
  }

  /**
   * Gives a finished file its name. Without leave to overwrite, one that has come meanwhile stays.
   */
  void settle(Path scratch, String path, boolean replace) throws IOException {
    Path place = place(path);
    Files.createDirectories(requireNonNull(place.toAbsolutePath().getParent()));
    if (replace) {
      Files.move(scratch, place, StandardCopyOption.ATOMIC_MOVE);
    } else if (Files.exists(place)) {
      requireMayReplace(List.of(place));
    } else {
      Files.move(scratch, place);
    }
  }

  /** A name for files that are on their way. It is on the same disk, so that they need no copy. */
  Path scratch() throws IOException {
    if (!Files.isDirectory(root)) {
      Files.createDirectories(root);
    }
    Path scratch = root.resolve(".anole-" + UUID.randomUUID() + ".part");
    scratch.toFile().deleteOnExit();
    return scratch;
  }

  private static void requireFolderOrNothing(Path folder) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw Problem.failed(folder + " is in the way of a folder of that name");
    }
  }
}
