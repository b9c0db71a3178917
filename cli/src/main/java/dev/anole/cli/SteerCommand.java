package dev.anole.cli;

import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.crds.MpiJob;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands that ask for a change in jobs that have not ended. */
abstract class SteerCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "JOB", description = "Jobs, or groups of jobs.")
  private List<String> names = new ArrayList<>();

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  private final BiConsumer<Jobs, MpiJob> change;
  private final String doing;

  SteerCommand(BiConsumer<Jobs, MpiJob> change, String doing) {
    this.change = change;
    this.doing = doing;
  }

  @Override
  public Integer call() {
    Jobs jobs = new Jobs(clusterOptions.connect());
    List<JobState> all =
        names.stream()
            .flatMap(name -> jobs.jobOrGroup(name).stream())
            .map(JobState::new)
            .sorted(JobState.WAITING_FIRST)
            .toList();
    for (JobState state : all) {
      if (state.hasEnded()) {
        console.note(state.name() + " has ended already");
      } else {
        change.accept(jobs, state.job());
        console.out().println(doing + " " + state.name());
      }
    }
    return ExitCodes.OK;
  }

  @Command(
      name = "cancel",
      description = "Ends jobs, and keeps their logs and output.",
      footer = {
        "",
        "Examples:",
        "  anole cancel heat",
        "  anole cancel sweep      all jobs of the group sweep"
      })
  static final class Cancel extends SteerCommand {
    Cancel() {
      super(Jobs::cancel, "cancelling");
    }
  }

  @Command(
      name = "suspend",
      description = "Stops jobs and gives their workers back, until they are resumed.",
      footer = {"", "Examples:", "  anole suspend heat"})
  static final class Suspend extends SteerCommand {
    Suspend() {
      super(Jobs::suspend, "suspending");
    }
  }

  @Command(
      name = "resume",
      description = "Starts the programs of suspended jobs again.",
      footer = {"", "Examples:", "  anole resume heat"})
  static final class Resume extends SteerCommand {
    Resume() {
      super(Jobs::resume, "resuming");
    }
  }
}
