package dev.anole.cli;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Specs;
import dev.anole.client.files.Download;
import dev.anole.client.files.OutputFolder;
import dev.anole.client.job.JobState;
import dev.anole.crds.MpiJob;
import dev.anole.crds.formats.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a job's files go. */
final class OutputOptions {
  @Option(
      names = {"--output-dir", "--dir"},
      paramLabel = "DIR",
      description =
          "Where the files go (default: JOB-output). Of several jobs, each gets a folder in it.")
  private @Nullable Path folder;

  @Option(
      names = {"--force", "--overwrite"},
      description = "Overwrite files that are there.")
  private boolean overwrite;

  /** The options again, for a command line to suggest. */
  String asGiven() {
    return (folder == null ? "" : " --output-dir " + Shell.quote(folder.toString()))
        + (overwrite ? " --force" : "");
  }

  boolean namesFolder() {
    return folder != null;
  }

  /**
   * {@code label} names the default folder: the job's name, or that of the group of {@code count}
   * jobs.
   */
  OutputFolder folder(MpiJob job, String label, int count) {
    Path root = requireNonNullElse(folder, Path.of(label + "-output"));
    boolean alone = count == 1 || (folder == null && label.equals(job.getMetadata().getName()));
    return new OutputFolder(alone ? root : root.resolve(job.getMetadata().getName()), overwrite);
  }

  OutputFolder folder(MpiJob job, int count) {
    return folder(
        job, count == 1 ? job.getMetadata().getName() : new JobState(job).groupOrName(), count);
  }

  static void requireUsable(MpiJob job, OutputFolder folder) throws IOException {
    Optional<List<String>> outputs = Specs.plan(job).workflow().outputs();
    if (outputs.isPresent()) {
      folder.requireUsable(outputs.get());
    }
  }

  /** Says what has come and what has not, and returns whether all that the store has is here. */
  static boolean report(
      String job,
      Download.Result result,
      List<String> absent,
      OutputFolder folder,
      Console console) {
    result.shortfalls(job, absent).forEach(console::note);
    if (!result.files().isEmpty()) {
      console.note("fetched " + result.summary() + " into " + folder.root());
    }
    return result.lacking().isEmpty();
  }
}
