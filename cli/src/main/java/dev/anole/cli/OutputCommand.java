package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.client.Sizes;
import dev.anole.client.files.OutputFolder;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.output.JobOutput;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "output",
    description = "Fetches a job's files and its log, also while it runs.",
    footer = {
      "",
      "Examples:",
      "  anole output heat                          into heat-output/",
      "  anole output --list heat",
      "  anole output --output-dir results --delete heat"
    })
final class OutputCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "A job, or a group of jobs.")
  private String name = "";

  @Mixin private OutputOptions output = new OutputOptions();

  @Option(names = "--list", description = "Only list the files.")
  private boolean listOnly;

  @Option(
      names = "--delete",
      description = "Then delete the job, if it had ended and all its files have come.")
  private boolean delete;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  /** {@code path} is in the job's folder for a listing, and otherwise on this machine. */
  record Row(String job, String path, long bytes) {}

  private final List<Row> rows = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (listOnly && delete) {
      throw Problem.badInput("--delete does not go with --list, which fetches nothing");
    }
    Jobs jobs = new Jobs(clusterOptions.connect());
    List<MpiJob> all = jobs.jobOrGroup(name);
    int code = ExitCodes.OK;
    for (MpiJob job : all) {
      JobOutput source = new JobOutput(jobs, job, console);
      try {
        if (listOnly) {
          source
              .list()
              .forEach(
                  file -> rows.add(new Row(job.getMetadata().getName(), file.path(), file.size())));
        } else if (!fetch(source, output.folder(job, all.size()))) {
          code = ExitCodes.firstFailure(code, ExitCodes.FAILED);
        }
      } catch (Problem e) {
        console.note(Advice.on(e));
        code = ExitCodes.firstFailure(code, ExitCodes.of(e));
      }
    }
    if (delete && code == ExitCodes.OK) {
      all.forEach(jobs::delete);
    }
    if (delete) {
      console.note(
          code == ExitCodes.OK
              ? "deleted " + name
              : name + " is not deleted, since it has not ended or not all of it has come");
    }
    format.print(console.out(), () -> rows, this::printList);
    return code;
  }

  private boolean fetch(JobOutput source, OutputFolder folder)
      throws IOException, InterruptedException {
    JobState state = new JobState(source.job());
    JobOutput.Fetched fetched = source.fetch(source.list(), folder);
    boolean whole =
        OutputOptions.report(state.name(), fetched.result(), fetched.absent(), folder, console);
    Path log = folder.root().resolve(fetched.log());
    console.note(
        "the log"
            + (state.hasEnded() ? "" : " so far")
            + " is in "
            + log
            + (source.job().getSpec().output() == null ? "; the job names no output files" : ""));
    fetched
        .result()
        .files()
        .forEach(
            file ->
                rows.add(
                    new Row(
                        state.name(),
                        FileNames.resolve(folder.root(), file.path()).toString(),
                        file.size())));
    rows.add(new Row(state.name(), log.toString(), Files.size(log)));
    return delete ? fetched.complete() : whole;
  }

  private void printList() {
    if (listOnly) {
      Table table = new Table("JOB", "SIZE", "FILE");
      rows.forEach(row -> table.row(row.job, Sizes.text(row.bytes), row.path));
      table.print(console.out());
    }
  }
}
