package dev.anole.cli;

import dev.anole.client.job.Jobs;
import dev.anole.client.job.RunningJob;
import dev.anole.protocol.door.Backtrace;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.door.StackGroup;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "stacks",
    description = "Shows where each rank stands, with those at one place together.",
    footer = {"", "Examples:", "  anole stacks heat", "  anole stacks heat -o json"})
final class StacksCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "The job's name.")
  private String name = "";

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  /** A group, with its ranks as {@code --rank} takes them. */
  record Place(List<String> ranks, List<Backtrace.Frame> frames, String problem) {
    Place(StackGroup group) {
      this(group.ranks().stream().map(RankName::label).toList(), group.frames(), group.problem());
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Jobs jobs = new Jobs(clusterOptions.connect());
    console.waiting("taking the ranks' stacks");
    List<StackGroup> groups = new RunningJob(jobs, jobs.get(name), console).stacks();

    format.print(
        console.out(),
        () -> groups.stream().map(Place::new).toList(),
        () -> console.out().println(Terminal.printable(StackGroup.text(groups))));
    return groups.stream().allMatch(group -> group.frames().isEmpty())
        ? ExitCodes.FAILED
        : ExitCodes.OK;
  }
}
