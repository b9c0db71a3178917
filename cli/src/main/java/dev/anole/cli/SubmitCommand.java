package dev.anole.cli;

import dev.anole.client.job.JobState;
import dev.anole.crds.MpiJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "submit",
    description = "Starts the jobs of a manifest or JDL file, and prints their names.",
    footer = {
      "",
      "Examples:",
      "  anole submit job.yaml",
      "  anole submit --name sweep parametric.jdl",
      "  job=$(anole submit job.jdl) && anole logs -f \"$job\""
    })
final class SubmitCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "An MPIJob manifest, or JDL.")
  private Path file = Path.of("");

  @Mixin private JobFile reader = new JobFile();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Submitter submitter = new Submitter(clusterOptions, console);
    List<MpiJob> created = submitter.submit(submitter.read(reader, file));
    format.print(
        console.out(),
        () -> created.size() == 1 ? created.getFirst() : FormatOption.list(created),
        () -> created.forEach(job -> console.out().println(job.getMetadata().getName())));
    if (Terminal.OUTPUT.isTerminal()) {
      console.note(
          "submitted; see "
              + clusterOptions.suggest("status " + new JobState(created.getFirst()).groupOrName()));
    }
    return ExitCodes.OK;
  }
}
