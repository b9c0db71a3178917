package dev.anole.cli;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.RunningJob;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replace",
    description = "Drops a live but bad worker; the job recovers as from any loss.",
    footer = {
      "",
      "Examples:",
      "  anole replace heat heat-worker-2",
      "  anole replace heat --rank 5"
    })
final class ReplaceCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "JOB", description = "The job's name.")
  private String name = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "WORKER",
      description = "The worker's name, or its number.")
  private @Nullable String worker;

  @Option(names = "--rank", paramLabel = "N", description = "The worker that runs this rank.")
  private @Nullable String rank;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws InterruptedException {
    if ((worker == null) == (rank == null)) {
      throw Problem.badInput("name either a WORKER or a --rank");
    }
    Jobs jobs = new Jobs(clusterOptions.connect());
    RunningJob job = new RunningJob(jobs, jobs.get(name), console);
    String chosen =
        job.find(
            rank != null
                ? new RunningJob.Choice.OfRank(rank)
                : new RunningJob.Choice.Named(requireNonNull(worker)));
    job.replace(chosen);
    console.out().println("replacing " + chosen);
    return ExitCodes.OK;
  }
}
