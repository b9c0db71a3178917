package dev.anole.cli;

import dev.anole.client.job.Jobs;
import dev.anole.client.log.JobLog;
import dev.anole.client.log.Position;
import dev.anole.client.log.RankFilter;
import dev.anole.client.log.Tail;
import dev.anole.crds.MpiJob;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "logs",
    description = "Prints what a job has written.",
    footer = {
      "",
      "Examples:",
      "  anole logs heat",
      "  anole logs -f --tail 20 heat",
      "  anole logs --rank 0,3 heat 2>/dev/null"
    })
final class LogsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "The job's name.")
  private String name = "";

  @Option(
      names = {"-f", "--follow"},
      description = "Go on until the job ends.")
  private boolean follow;

  @Option(
      names = "--rank",
      paramLabel = "N",
      split = ",",
      description =
          "Only this rank and its replacements; or 2.0 for rank 0 of spawn 2, 'script' or 'anole'.")
  private List<String> ranks = new ArrayList<>();

  @Option(names = "--tail", paramLabel = "N", description = "Start with the last N lines.")
  private int tail = -1;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  @SuppressWarnings("try") // The watcher only has to be open meanwhile.
  public Integer call() throws InterruptedException {
    Tail last = new Tail(tail, new LogPrinter(Position.START, console));
    JobLog.Sink sink = ranks.isEmpty() ? last : new RankFilter(ranks, last);
    Jobs jobs = new Jobs(clusterOptions.connect());
    MpiJob job = jobs.get(name);
    JobLog log = new JobLog(jobs, job, Position.START, console);
    if (tail < 0) {
      last.release();
    }
    if (tail >= 0 || !follow) {
      log.read(sink);
      last.release();
    }
    if (follow) {
      try (WaitWatcher waits = new WaitWatcher(jobs, job, console)) {
        log.follow(sink);
      }
    }
    console.clearStatus();
    return ExitCodes.OK;
  }
}
