package dev.anole.client.files;

import dev.anole.client.Problem;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Trouble;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job's log on its way into a folder. Nothing of it is left unless it is kept. */
public final class LogFile implements Closeable {
  private final OutputFolder folder;
  private final Path scratch;
  private final FileOutputStream file;
  private final OutputStream out;

  public LogFile(OutputFolder folder) throws IOException {
    this.folder = folder;
    scratch = folder.scratch();
    file = new FileOutputStream(scratch.toFile());
    out = new BufferedOutputStream(file);
  }

  /** "JOB.log", unless the job has an output of that name. */
  public static String name(String job, List<Entry> outputs) {
    Set<String> taken =
        outputs.stream()
            .map(entry -> entry.path().split("/", -1)[0].toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return name(job, taken::contains);
  }

  public static String name(String job, Predicate<String> isTaken) {
    return Stream.iterate(job + ".log", name -> "anole-" + name)
        .filter(isTaken.negate())
        .findFirst()
        .orElseThrow();
  }

  /** A failure is this machine's, and must not pass for a lost connection. */
  public void write(LogEntry entry) {
    try {
      out.write(entry.text().array());
    } catch (IOException e) {
      throw Problem.failed("cannot write the log in " + folder.root() + ": " + Trouble.describe(e));
    }
  }

  /** An earlier copy of the same log may grow, since that loses nothing. */
  public void keepAs(String name) throws IOException {
    out.flush();
    file.getFD().sync();
    file.close();
    Path place = folder.place(name);
    folder.settle(
        scratch, name, folder.overwrite() || (Files.exists(place) && isContinuedBy(place)));
  }

  private boolean isContinuedBy(Path earlier) throws IOException {
    long firstDifference = Files.mismatch(earlier, scratch);
    return firstDifference == -1 || firstDifference == Files.size(earlier);
  }

  @Override
  public void close() throws IOException {
    file.close();
    Files.deleteIfExists(scratch);
  }
}
