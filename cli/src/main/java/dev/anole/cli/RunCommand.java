package dev.anole.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.submit.NewNames;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs a program, streams its output and exits with its code.",
    customSynopsis = {
      "anole run [OPTIONS] [--] PROGRAM|SOURCE... [ARGS...]",
      "       anole run [OPTIONS] -f FILE"
    },
    footer = {
      "",
      "Examples:",
      "  anole run -np 8 solver.c",
      "  anole run --workers 4 --slots 2 --input mesh.dat main.f90 -- mesh.dat",
      "  anole run --image lab/solver:3 -np 16 --output-files '*.h5' -- solver",
      "  anole run --local --workers 4 --spares 1 --recovery Spawn -- ./heat",
      "  anole run --local -f job.jdl --output-dir results",
      "",
      "Standard input goes to rank 0. Ctrl-C asks whether to detach or cancel."
    })
final class RunCommand implements Callable<Integer> {
  private static final String LOCAL_JOB_NAME = "local";

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Option(names = "--local", description = "Run on this machine, with processes as workers.")
  private boolean local;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Run the jobs of a manifest or JDL file.")
  private @Nullable Path file;

  @Option(
      names = {"-d", "--detach"},
      description = "Print the job's name and return.")
  private boolean detach;

  @Option(
      names = "--rm",
      description = "Delete the job when it has ended and its output is fetched.")
  private boolean remove;

  @Mixin private JobFile reader = new JobFile();

  @Mixin(name = "program")
  private ProgramLine program = new ProgramLine();

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkOptions();
    if (local) {
      String label =
          reader
              .name()
              .orElseGet(() -> NewNames.unique(file == null ? program.program() : file.toString()));
      return new LocalRun(output, label, console).run(attended(localJobs()));
    }
    Submitter submitter = new Submitter(clusterOptions, console);
    List<PackedJob> packed =
        file != null
            ? submitter.read(reader, file)
            : List.of(
                program.pack(
                    reader.name().orElseGet(() -> NewNames.unique(program.program())),
                    submitter.site(),
                    false,
                    home()));
    if (detach) {
      submitter.submit(packed).forEach(job -> console.out().println(job.getMetadata().getName()));
      return ExitCodes.OK;
    }
    for (PackedJob job : packed) {
      OutputOptions.requireUsable(job.job(), output.folder(job.job(), packed.size()));
    }
    List<MpiJob> created = submitter.submit(attended(packed));
    console.note(
        "started "
            + created.stream().map(job -> job.getMetadata().getName()).collect(joining(", ")));
    return new Attachment(submitter.jobs(), clusterOptions, output, console)
        .followAll(created, new Attachment.Choices(true, false, remove));
  }

  List<PackedJob> localJobs() throws IOException {
    return file != null
        ? reader.pack(file, Site.DEFAULT, /* local= */ true, name -> false, console)
        : List.of(program.pack(reader.name().orElse(LOCAL_JOB_NAME), Site.DEFAULT, true, home()));
  }

  /** A single job reads the command's standard input, unless it says otherwise. */
  private static List<PackedJob> attended(List<PackedJob> jobs) {
    PackedJob job = jobs.getFirst();
    return jobs.size() > 1 || job.job().getSpec().stdin() != null
        ? jobs
        : List.of(job.with(Specs.with(job.job(), Map.of("stdin", true))));
  }

  private void checkOptions() {
    if (file == null && program.isEmpty()) {
      throw Problem.badInput(
          "name a PROGRAM, a source file, or a job file with -f; see 'anole run --help'");
    } else if (clusterOptions.looksLikeRanks()
        && spec.commandLine().getParseResult().originalArgs().stream()
            .noneMatch(word -> word.startsWith("--namespace"))) {
      throw Problem.badInput(
          "-n names a namespace; write -np N for ranks, or --namespace if you do mean one");
    } else if (detach && (local || remove || output.namesFolder())) {
      throw Problem.badInput("--detach does not go with --local, --rm or --output-dir");
    }
    for (ArgSpec argument : requireNonNull(spec.mixins().get("program")).args()) {
      if (file != null && !argument.originalStringValues().isEmpty()) {
        String given =
            argument instanceof picocli.CommandLine.Model.OptionSpec option
                ? option.longestName()
                : "a PROGRAM";
        throw Problem.badInput(given + " does not go with -f, since the file describes the job");
      }
    }
  }

  private static Path home() {
    return Path.of("").toAbsolutePath();
  }
}
