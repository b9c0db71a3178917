package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.client.files.Download;
import dev.anole.client.files.OutputFolder;
import dev.anole.client.job.Doors;
import dev.anole.client.job.InputFeeder;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.log.JobLog;
import dev.anole.client.log.Position;
import dev.anole.client.output.JobOutput;
import dev.anole.client.source.SourceProgram;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Trouble;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Stays with jobs on a cluster until they end: their output here, this input there, their files
 * home.
 */
final class Attachment {
  /**
   * What the user has asked for.
   *
   * @param input whether to feed a job that reads standard input
   * @param resume whether to go on from where the log was last left
   * @param remove whether to delete a job that has ended and has been fetched
   */
  record Choices(boolean input, boolean resume, boolean remove) {}

  private record Reading(MpiJob job, LogPrinter printer) {}

  private final Jobs jobs;
  private final ClusterOptions clusterOptions;
  private final OutputOptions output;
  private final Console console;
  private final Bookmarks bookmarks = Bookmarks.ofUser();

  /** Jobs of whose log the cluster has more than was shown. */
  private final Set<String> keep = new HashSet<>();

  private final Keyboard keyboard = new Keyboard();
  private final AtomicReference<@Nullable Reading> reading = new AtomicReference<>();

  Attachment(Jobs jobs, ClusterOptions clusterOptions, OutputOptions output, Console console) {
    this.jobs = jobs;
    this.clusterOptions = clusterOptions;
    this.output = output;
    this.console = console;
  }

  /** Follows them one after another, and returns the first exit code that is not 0. */
  int followAll(List<MpiJob> all, Choices choices) throws IOException, InterruptedException {
    // However the command ends, by a signal or an error, it only detaches.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> detach(all)));
    int code = ExitCodes.OK;
    List<MpiJob> fetched = new ArrayList<>();
    for (MpiJob job : all) {
      JobState ended;
      try {
        ended = follow(job, all, choices);
      } catch (Problem e) {
        if (e.kind() == Problem.Kind.NO_SUCH_JOB) {
          console.note(e.getMessage());
          code = ExitCodes.firstFailure(code, ExitCodes.NO_SUCH_JOB);
          continue;
        } else if (e.kind() != Problem.Kind.UNREACHABLE && e.kind() != Problem.Kind.NOT_LOGGED_IN) {
          throw e;
        }
        console.note(e.getMessage());
        return ExitCodes.DETACHED;
      }
      int fetch = fetch(ended, all.size());
      if (fetch == ExitCodes.OK && !keep.contains(ended.name())) {
        fetched.add(job);
      }
      code = ExitCodes.firstFailure(code, ended.exitCode().orElseThrow(), fetch);
    }
    all.forEach(bookmarks::forget);
    if (choices.remove()) {
      fetched.forEach(jobs::delete); // Only now, since a job may wait for an earlier one.
    }
    return code;
  }

  @SuppressWarnings("try") // The resources only have to be open meanwhile.
  private JobState follow(MpiJob job, List<MpiJob> all, Choices choices)
      throws InterruptedException {
    Position from = choices.resume() ? bookmarks.find(job) : Position.START;
    LogPrinter printer = new LogPrinter(from, console);
    reading.set(new Reading(job, printer));
    JobLog log = new JobLog(jobs, job, from, console);
    boolean feeds = choices.input() && Boolean.TRUE.equals(job.getSpec().stdin());
    boolean typed = all.size() == 1 && Terminal.INPUT.isTerminal();
    InputStream input =
        typed ? keyboard : all.size() == 1 ? System.in : InputStream.nullInputStream();
    JobState ended;
    try (WaitWatcher waits = new WaitWatcher(jobs, job, console);
        CtrlC question =
            CtrlC.canAsk() ? new CtrlC(keyboard, printer, console, () -> cancel(all)) : null;
        InputFeeder feeder =
            feeds
                ? InputFeeder.start(new Doors(jobs, job).launcher(), input, typed, console)
                : null) {
      ended = log.follow(printer);
    } catch (Problem e) {
      if (e.kind() == Problem.Kind.NO_SUCH_JOB) {
        reading.set(null);
      }
      throw e;
    }
    reading.set(null);
    save(job, printer); // The user may yet leave, during the fetch or a later job.
    if (!log.hasReadAllThereIs()) {
      keep.add(ended.name());
    }
    if (ended.phase() == JobPhase.FAILED && !printer.hasJustSaid(ended.message())) {
      console.note(ended.name() + " failed: " + ended.message());
    }
    return ended;
  }

  private void cancel(List<MpiJob> all) {
    all.reversed().forEach(jobs::cancelIfGoing);
    console.note("cancelling");
  }

  /** A failure here must not hide the program's own, so it is only noted. */
  private int fetch(JobState ended, int count) throws InterruptedException {
    MpiJob job = ended.job();
    if (job.getSpec().output() == null
        || !ended.hasLastingStore()
        || ended.timeline().turns().isEmpty()) {
      return ExitCodes.OK;
    }
    try {
      JobOutput source = new JobOutput(jobs, job, console);
      List<Entry> listed = source.list();
      if (listed.isEmpty()
          && !output.namesFolder()
          && SourceProgram.ALL_FILES.equals(job.getSpec().output())) {
        source.markFetched(); // A folder would hold nothing but the log that has just been shown.
        return ExitCodes.OK;
      }
      OutputFolder folder = output.folder(job, count);
      Download.Result result = source.fetch(listed, folder).result();
      return OutputOptions.report(ended.name(), result, source.absent(listed), folder, console)
          ? ExitCodes.OK
          : ExitCodes.FAILED;
    } catch (Problem | IOException e) {
      console.note(Advice.on(e));
      console.note(
          "the output is still on the cluster; fetch it with "
              + clusterOptions.suggest("output " + ended.name()));
      return e instanceof Problem known ? ExitCodes.of(known) : ExitCodes.FAILED;
    }
  }

  private void save(MpiJob job, LogPrinter printer) {
    try {
      bookmarks.save(job, printer.position());
    } catch (IOException e) {
      console.note(
          "attach will show the log from its start, since this cannot be written: "
              + Trouble.describe(e));
    }
  }

  private void detach(List<MpiJob> all) {
    Reading left = reading.get();
    if (left == null) {
      return;
    }
    left.printer.pause(); // For good.
    save(left.job, left.printer);
    all.stream()
        .dropWhile(job -> !job.equals(left.job))
        .map(job -> all.size() == 1 ? job.getMetadata().getName() : new JobState(job).groupOrName())
        .distinct()
        .forEach(
            name ->
                console.note(
                    "detached from "
                        + name
                        + ", which goes on; resume with "
                        + clusterOptions.suggest("attach " + name + output.asGiven())));
  }
}
