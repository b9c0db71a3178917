package dev.anole.eclipse.launch.run;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.files.LogFile;
import dev.anole.client.files.OutputFolder;
import dev.anole.client.files.PackedJob;
import dev.anole.client.log.JobLog;
import dev.anole.client.submit.StagedJob;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.launch.console.TypedInput;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.link.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code anole run --local} for one job, joined to a console and to the job's log file. */
final class CommandProcess implements AutoCloseable {
  private static final int BUFFER = 64 << 10;

  /** A pipe may split a line, and the other stream must not get in between its halves. */
  private static final int MILLIS_FOR_THE_REST_OF_A_LINE = 30;

  /** A stray process of the job may keep the command's pipes open. */
  private static final Duration LONGEST_DRAIN = Duration.ofSeconds(5);

  private final Process process;
  private final String job;
  private final Path folder;
  private final LogFile log;
  private final JobConsole console;
  private final TypedInput typed = new TypedInput(() -> {});
  private @Nullable Problem logFailure;

  private CommandProcess(
      Process process, String job, Path folder, LogFile log, JobConsole console) {
    this.process = process;
    this.job = job;
    this.folder = folder;
    this.log = log;
    this.console = console;
  }

  static CommandProcess start(
      Path command, StagedJob staged, PackedJob job, Path home, Path folder, JobConsole console)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                command.toString(),
                "run",
                "--local",
                "--file",
                staged.manifest().toString(),
                "--output-dir",
                folder.toString())
            .directory(home.toFile());
    LogFile log = new LogFile(new OutputFolder(folder, false));
    CommandProcess started;
    try {
      started = new CommandProcess(builder.start(), job.name(), folder, log, console);
    } catch (IOException e) {
      log.close();
      throw e;
    }
    if (Specs.readsInput(job.job())) {
      console.offerInput(started.typed);
    } else {
      started.typed.end();
    }
    return started;
  }

  /** Returns its exit code, once the log has its name. */
  int await() throws IOException, InterruptedException {
    Thread.Builder threads = Thread.ofPlatform().daemon().name("Anole local pipe: " + job);
    threads.start(this::feed);
    List<Thread> readers =
        List.of(
            threads.start(() -> relay(process.getInputStream(), false)),
            threads.start(() -> relay(process.getErrorStream(), true)));
    int code = process.waitFor();
    for (Thread reader : readers) {
      reader.join(LONGEST_DRAIN);
    }
    keepLog();
    return code;
  }

  /**
   * The command then stops the ranks and fetches their files. Unlike the process's own destroy, the
   * handle's leaves the pipes open for their last words.
   */
  void stop() {
    process.toHandle().destroy();
  }

  /** The job's other processes are tethered to the command, and end with it. */
  void kill() {
    process.toHandle().destroyForcibly();
  }

  private void feed() {
    byte[] buffer = new byte[BUFFER];
    try (OutputStream input = process.getOutputStream()) {
      for (int count; (count = typed.read(buffer)) >= 0; input.flush()) {
        input.write(buffer, 0, count);
      }
    } catch (IOException e) {
      // The command has ended.
    }
  }

  private void relay(InputStream stream, boolean stderr) {
    byte[] buffer = new byte[BUFFER];
    int held = 0;
    try (stream) {
      for (int count; (count = stream.read(buffer, held, BUFFER - held)) >= 0; ) {
        held += count;
        int whole = held;
        while (whole > 0 && buffer[whole - 1] != '\n') {
          whole--;
        }
        boolean waits = whole < held && held - whole < BUFFER && moreComes(stream);
        int passed = waits ? whole : held;
        pass(Arrays.copyOf(buffer, passed), stderr);
        held -= passed;
        System.arraycopy(buffer, passed, buffer, 0, held);
      }
    } catch (IOException | InterruptedException e) {
      console.say("the rest of the job's output cannot be read: " + e.getMessage());
    }
  }

  private static boolean moreComes(InputStream stream) throws IOException, InterruptedException {
    for (int i = 0; i < MILLIS_FOR_THE_REST_OF_A_LINE && stream.available() == 0; i++) {
      Thread.sleep(1);
    }
    return stream.available() > 0;
  }

  /** The command does not say which rank has written what. */
  private synchronized void pass(byte[] text, boolean stderr) {
    LogEntry entry =
        new LogEntry(LogEntry.Cursor.START, 0, JobLog.UNKNOWN_AUTHOR, stderr, Bytes.of(text));
    console.write(entry);
    try {
      if (logFailure == null) {
        log.write(entry);
      }
    } catch (Problem e) {
      logFailure = e; // The job goes on, and so must the reading.
    }
  }

  private synchronized void keepLog() throws IOException {
    if (logFailure != null) {
      throw logFailure;
    }
    log.keepAs(LogFile.name(job, name -> Files.exists(folder.resolve(name))));
  }

  @Override
  public synchronized void close() throws IOException {
    kill();
    console.offerInput(null);
    typed.end();
    log.close();
  }
}
