package dev.anole.cli;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.Sizes;
import dev.anole.client.job.Jobs;
import dev.anole.crds.Site;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.Match;
import dev.anole.crds.formats.NodeFit;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.Reading;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "match",
    description = "Lists the nodes and MPI flavours that fit a job, best first.",
    footer = {
      "",
      "Examples:",
      "  anole match job.jdl",
      "  anole match --any-site old.jdl",
      "  anole match --assume GlueCEInfoLRMSType=pbs old.jdl"
    })
final class MatchCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "JDL, or an MPIJob manifest.")
  private Path file = Path.of("");

  @Mixin private JdlOptions jdl = new JdlOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  /** A row of the result. */
  record Row(
      String job,
      String node,
      @Nullable String flavour,
      @Nullable Double rank,
      double cpus,
      long memoryBytes,
      String image) {}

  @Override
  public Integer call() throws IOException {
    Site site = new Jobs(clusterOptions.connect()).site();
    if (site.nodes().isEmpty()) {
      throw new Problem(
          Problem.Kind.NOT_SET_UP,
          "Anole's operator does not publish the cluster's nodes here; see anole doctor");
    }
    Reading reading = JobFiles.read(file, jdl.on(site).lenient());
    List<Diagnostic> diagnostics = new ArrayList<>(reading.diagnostics());
    List<Row> rows = new ArrayList<>();
    for (ReadJob job : reading.jobs()) {
      List<Match> matches =
          job.matches().isEmpty() ? new NodeFit(job).matches(site) : job.matches();
      if (matches.isEmpty()) {
        diagnostics.add(new NodeFit(job).refusal(site));
      }
      matches.forEach(match -> rows.add(row(job, match)));
    }
    Diagnostics.print(diagnostics, console);
    if (site.omittedNodes() > 0) {
      console.note(site.omittedNodes() + " more nodes are not published, and were not looked at");
    }
    format.print(console.out(), () -> Map.of("matches", rows), () -> print(rows));
    return new Reading(List.of(), diagnostics).valid() ? ExitCodes.OK : ExitCodes.BAD_INPUT;
  }

  private static Row row(ReadJob job, Match match) {
    Site.Node node = requireNonNull(match.node());
    return new Row(
        job.name(),
        node.name(),
        match.flavour(),
        match.rank(),
        node.milliCpus() / 1000.0,
        node.memoryBytes(),
        match.image());
  }

  private void print(List<Row> rows) {
    if (!rows.isEmpty()) {
      Table table = new Table("JOB", "NODE", "FLAVOUR", "RANK", "CPUS", "MEMORY", "IMAGE");
      for (Row row : rows) {
        table.row(
            row.job(),
            row.node(),
            row.flavour(),
            plain(row.rank()),
            plain(row.cpus()),
            Sizes.text(row.memoryBytes()),
            row.image());
      }
      table.print(console.out());
    }
  }

  private static String plain(@Nullable Double number) {
    return number == null ? "" : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
