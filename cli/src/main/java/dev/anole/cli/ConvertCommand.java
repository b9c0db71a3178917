package dev.anole.cli;

import dev.anole.client.files.Preview;
import dev.anole.client.job.Jobs;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.Reading;
import dev.anole.crds.formats.manifest.ManifestWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = "Prints a job file as native manifests, with small sandbox files inside.",
    footer = {
      "",
      "Examples:",
      "  anole convert job.jdl > job.yaml",
      "  anole convert --cluster job.jdl | kubectl apply -f -"
    })
final class ConvertCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "JDL, or an MPIJob manifest.")
  private Path file = Path.of("");

  @Option(
      names = "--cluster",
      description = "Evaluate Requirements and Rank against the cluster, not Anole's defaults.")
  private boolean askCluster;

  @Mixin private JdlOptions jdl = new JdlOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException {
    Site site = askCluster ? new Jobs(clusterOptions.connect()).site() : Site.DEFAULT;
    Reading reading = Preview.of(file, jdl.on(site).onCluster(askCluster));
    Diagnostics.print(reading.diagnostics(), console);
    if (!reading.valid()) {
      return ExitCodes.BAD_INPUT;
    }
    reading.jobs().stream()
        .flatMap(job -> Preview.leftOutside(job).stream())
        .distinct()
        .forEach(console::note);
    List<MpiJob> jobs = reading.jobs().stream().map(ReadJob::job).toList();
    format.print(
        console.out(),
        () -> jobs.size() == 1 ? jobs.getFirst() : FormatOption.list(jobs),
        () -> console.out().print(ManifestWriter.write(jobs)));
    return ExitCodes.OK;
  }
}
