package dev.anole.cli;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.log.Position;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.door.LogEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Remembers on this machine where the user has left a job's log, so that {@code attach} goes on
 * from there.
 */
record Bookmarks(Path folder) {
  private static final Pattern FORMAT =
      Pattern.compile("(\\d{1,9}) (\\d{1,18}) (\\d{1,18}) (-?\\d{1,10}) (\\d{1,9})");

  static Bookmarks ofUser() {
    Path home = Path.of(requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
    String state = System.getenv("XDG_STATE_HOME");
    return new Bookmarks(
        (state == null || state.isEmpty() ? home.resolve(".local/state") : Path.of(state))
            .resolve("anole"));
  }

  /** The start, if there is no bookmark that can be read. */
  Position find(MpiJob job) {
    try {
      Matcher saved = FORMAT.matcher(Files.readString(file(job)));
      if (saved.matches()) {
        return new Position(
            new LogEntry.Cursor(Integer.parseInt(saved.group(1)), Long.parseLong(saved.group(2))),
            Long.parseLong(saved.group(3)),
            (int) Long.parseLong(saved.group(4)),
            Integer.parseInt(saved.group(5)));
      }
    } catch (IOException e) {
      // The log is shown from its start.
    }
    return Position.START;
  }

  void save(MpiJob job, Position at) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(
        file(job),
        at.cursor().epoch()
            + " "
            + at.cursor().number()
            + " "
            + at.line()
            + " "
            + at.lastLine()
            + " "
            + at.openBytes());
  }

  void forget(MpiJob job) {
    file(job).toFile().delete();
  }

  private Path file(MpiJob job) {
    return folder.resolve(job.getMetadata().getUid().replaceAll("[^\\w-]", "_"));
  }
}
