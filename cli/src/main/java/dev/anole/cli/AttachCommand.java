package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.crds.MpiJob;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "attach",
    description = "Goes on where 'run' left off: output, input, files and exit code.",
    footer = {
      "",
      "Examples:",
      "  anole attach heat",
      "  anole attach --from-start --output-dir results heat"
    })
final class AttachCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "A job, or a group of jobs.")
  private String name = "";

  @Option(
      names = "--from-start",
      description = "Show the whole log, not only what came after you detached.")
  private boolean fromStart;

  @Option(names = "--no-stdin", description = "Send the job no input, and not its end either.")
  private boolean noInput;

  @Option(
      names = "--stdin",
      description = "Send a file or pipe as the rest of an input that has begun.")
  private boolean moreInput;

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Jobs jobs = new Jobs(clusterOptions.connect());
    List<MpiJob> all = jobs.jobOrGroup(name);
    if (!noInput
        && !moreInput
        && !Terminal.INPUT.isTerminal()
        && new JobState(all.getFirst()).isAmidInput()) {
      throw Problem.badInput(
          name
              + " has had only a part of its input; add --stdin if this is the rest, or else --no-stdin");
    }
    return new Attachment(jobs, clusterOptions, output, console)
        .followAll(all, new Attachment.Choices(!noInput, !fromStart, false));
  }
}
