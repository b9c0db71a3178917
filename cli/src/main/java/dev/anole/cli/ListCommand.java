package dev.anole.cli;

import dev.anole.client.connection.Cluster;
import dev.anole.client.job.Jobs;
import dev.anole.crds.MpiJob;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "list",
    description = "Lists the jobs of a namespace, oldest first.",
    footer = {
      "",
      "Examples:",
      "  anole list",
      "  anole list -n lab -o json | jq -r '.items[].metadata.name'"
    })
final class ListCommand implements Callable<Integer> {
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException {
    Cluster cluster = clusterOptions.connect();
    List<MpiJob> jobs = new Jobs(cluster).list();
    format.print(
        console.out(),
        () -> FormatOption.list(jobs),
        () -> {
          if (jobs.isEmpty()) {
            console.note("there are no jobs in the namespace " + cluster.namespace());
          } else {
            JobTable.of(jobs, Instant.now()).print(console.out());
          }
        });
    return ExitCodes.OK;
  }
}
