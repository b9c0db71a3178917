package dev.anole.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.client.Problem;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.SandboxPacker;
import dev.anole.client.job.JobState;
import dev.anole.client.submit.NewNames;
import dev.anole.crds.Site;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads a job file that is about to be run. */
final class JobFile {
  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The job's name (default: the manifest's, or one made from the file's name).")
  private @Nullable String name;

  @Mixin private JdlOptions jdlOptions = new JdlOptions();

  Optional<String> name() {
    return Optional.ofNullable(name).map(NewNames::checked);
  }

  /** A JDL file names no job, so one that is submitted again gets a new name. */
  List<PackedJob> pack(
      Path file, Site site, boolean local, Predicate<String> isTaken, Console console)
      throws IOException {
    ReadOptions options = jdlOptions.on(site).onCluster(!local).named(name().orElse(null));
    Reading reading = JobFiles.read(file, options);
    boolean jdl =
        reading.valid() && JobFiles.isJdl(file, new String(Files.readAllBytes(file), UTF_8));
    if (jdl
        && name == null
        && isTaken.test(new JobState(reading.jobs().getFirst().job()).groupOrName())) {
      reading = JobFiles.read(file, options.named(NewNames.unique(file.toString())));
    }
    Diagnostics.print(reading.diagnostics(), console);
    if (!reading.valid()) {
      throw Problem.badInput(file + " has errors, so nothing was started");
    }
    if (!jdl && name != null) {
      if (reading.jobs().size() > 1) {
        throw Problem.badInput(
            "--name is for one job, and " + file + " has " + reading.jobs().size());
      }
      reading.jobs().getFirst().job().getMetadata().setName(name);
    }
    return reading.jobs().stream().map(SandboxPacker::pack).toList();
  }
}
