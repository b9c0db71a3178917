package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "delete",
    description = "Removes jobs, with their logs and output.",
    footer = {"", "Examples:", "  anole delete heat", "  anole delete --force sweep"})
final class DeleteCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "JOB", description = "Jobs, or groups of jobs.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--force",
      description = "Even if a job has not ended, or its output has not been fetched.")
  private boolean force;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    Jobs jobs = new Jobs(clusterOptions.connect());
    List<JobState> all =
        names.stream().flatMap(name -> jobs.jobOrGroup(name).stream()).map(JobState::new).toList();
    for (JobState state : all) {
      if (!force && !state.hasEnded()) {
        throw Problem.failed(state.name() + " has not ended; cancel it first, or add --force");
      } else if (!force && state.hasUnfetchedOutput()) {
        throw Problem.failed(
            "the output of "
                + state.name()
                + " has not been fetched; use "
                + clusterOptions.suggest("output " + state.name())
                + ", or add --force");
      }
    }
    for (JobState state : all) {
      jobs.delete(state.job());
      console.out().println("deleted " + state.name());
    }
    return ExitCodes.OK;
  }
}
