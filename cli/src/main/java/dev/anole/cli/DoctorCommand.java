package dev.anole.cli;

import dev.anole.cli.Terminal.Colour;
import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.doctor.Check;
import dev.anole.client.doctor.Doctor;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.plan.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code anole doctor}. */
@Command(
    name = "doctor",
    description = "Check that jobs can run here, and say how to fix what fails.",
    footer = {
      "",
      "It runs two small jobs, and deletes them. It exits with 1 if a check fails.",
      "",
      "Examples:",
      "  anole doctor -n lab",
      "  anole doctor --image registry.example.com/my-mpi:1 -o json"
    })
final class DoctorCommand implements Callable<Integer> {
  /** What {@code -o} prints. */
  record Report(boolean healthy, List<Check> checks) {}

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      description = "Try this image, which needs mpicc (default: the site's toolchain).")
  private @Nullable String image;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "How long each of the two jobs may take (default: 3m).")
  private String timeout = "3m";

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Duration patience = patience();
    List<Check> checks;
    try (Cluster cluster = clusterOptions.connect()) {
      Doctor doctor = new Doctor(cluster, patience, console);
      Runtime.getRuntime().addShutdownHook(new Thread(doctor::abandon));
      checks = doctor.examine(image);
    }
    Report report =
        new Report(
            checks.stream().noneMatch(check -> check.verdict() == Check.Verdict.FAILED), checks);
    format.print(console.out(), () -> report, () -> print(checks));
    return report.healthy() ? ExitCodes.OK : ExitCodes.FAILED;
  }

  private Duration patience() {
    try {
      return Durations.parse("--timeout", timeout);
    } catch (IllegalArgumentException e) {
      throw Problem.badInput(Trouble.describe(e));
    }
  }

  private void print(List<Check> checks) {
    Table table = new Table("CHECK", "RESULT", "FINDING");
    Table fixes = new Table();
    for (Check check : checks) {
      table.row(check.name(), cell(check.verdict()), check.finding());
      if (check.fix() != null) {
        fixes.row(check.name() + ":", check.fix());
      }
    }
    table.print(console.out());
    if (checks.stream().anyMatch(check -> check.fix() != null)) {
      console.out().printf("%nWhat to do:%n");
      fixes.print(console.out());
    }
  }

  private static Table.Cell cell(Check.Verdict verdict) {
    Colour colour =
        switch (verdict) {
          case OK -> Colour.GOOD;
          case WARNING -> Colour.WARNING;
          case FAILED -> Colour.BAD;
          case SKIPPED -> Colour.PLAIN;
        };
    return new Table.Cell(colour, verdict.name().toLowerCase(Locale.ROOT));
  }
}
