package dev.anole.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.client.job.Jobs;
import dev.anole.client.report.ReportPage;
import dev.anole.crds.MpiJob;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Makes an HTML page with a job's timeline of workers, failures and recoveries.",
    footer = {"", "Examples:", "  anole report heat", "  anole report heat > /var/www/heat.html"})
final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "A job, running or ended.")
  private String name = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Where the page goes (default: JOB.html, or standard output if that is redirected).")
  private @Nullable Path output;

  @Option(
      names = {"--force", "--overwrite"},
      description = "Replace the file if it exists.")
  private boolean overwrite;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException {
    MpiJob job = new Jobs(clusterOptions.connect()).get(name);
    byte[] page = ReportPage.of(job, Instant.now(), ZoneId.systemDefault()).getBytes(UTF_8);
    if (output == null ? !Terminal.OUTPUT.isTerminal() : output.toString().equals("-")) {
      // Not through the console, whose encoding may not be the one that the page declares.
      new FileOutputStream(FileDescriptor.out).write(page);
      return ExitCodes.OK;
    }
    Path file = requireNonNullElse(output, Path.of(name + ".html"));
    if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw Problem.badInput(file + " exists; add --force to replace it");
    }
    Files.write(file, page);
    console.out().println(Terminal.printable(file.toString()));
    return ExitCodes.OK;
  }
}
