package dev.anole.cli;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.client.Variables;
import dev.anole.client.source.SourceProgram;
import dev.anole.client.submit.Overrides;
import dev.anole.crds.HooksSpec;
import dev.anole.crds.OutputSpec;
import dev.anole.crds.RecoveryPolicy;
import dev.anole.crds.StoreSpec;
import dev.anole.crds.WarningSpec;
import dev.anole.protocol.plan.Durations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of {@code anole run} that stand for fields of a manifest. */
final class JobOptions {
  @Option(
      names = {"-np", "--ranks"},
      paramLabel = "N",
      description = "Size of MPI_COMM_WORLD (default: workers x slots).")
  private @Nullable Integer ranks;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Workers at the start (default: as many as the ranks need, or 1).")
  private @Nullable Integer workers;

  @Option(names = "--slots", paramLabel = "N", description = "Ranks per worker (default: 1).")
  private @Nullable Integer slots;

  @Option(
      names = "--max-workers",
      paramLabel = "N",
      description = "How far MPI_Comm_spawn may grow the job (default: workers).")
  private @Nullable Integer maxWorkers;

  @Option(
      names = "--spares",
      paramLabel = "N",
      description = "Warm idle workers, for quick replacement (default: 0).")
  private @Nullable Integer spares;

  @Option(
      names = "--recovery",
      paramLabel = "POLICY",
      description = "After a lost worker: Spawn, Restart (default) or None.")
  private @Nullable RecoveryPolicy recovery;

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      description = "The workers' image (default: the cluster's toolchain image).")
  private @Nullable String image;

  @Option(
      names = "--cpu",
      paramLabel = "N",
      description = "Cores that each worker requests, such as 4 or 500m.")
  private @Nullable String cpu;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "Memory of each worker, such as 8Gi.")
  private @Nullable String memory;

  @Option(
      names = {"-e", "--env"},
      paramLabel = "NAME=VALUE",
      description = "A variable for the ranks. May be repeated.")
  private Map<String, String> env = new LinkedHashMap<>();

  @Option(
      names = "--output-files",
      paramLabel = "PATTERN",
      description =
          "Files to bring home, such as '*.dat'. May be repeated (default for source files: all that the program writes).")
  private List<String> outputs = new ArrayList<>();

  @Option(names = "--no-output", description = "Bring no files home, and so need no storage.")
  private boolean noOutput;

  @Option(
      names = "--claim",
      paramLabel = "NAME",
      description = "A PersistentVolumeClaim of yours, for the job's files.")
  private @Nullable String claim;

  @Option(
      names = "--storage-class",
      paramLabel = "NAME",
      description = "The class of the job's own claim (default: the cluster's).")
  private @Nullable String storageClass;

  @Option(
      names = "--pre",
      paramLabel = "SCRIPT",
      description = "Shell commands to run once, before the files go to all workers.")
  private @Nullable String pre;

  @Option(
      names = "--post",
      paramLabel = "SCRIPT",
      description = "Shell commands to run after the program, even a failed one.")
  private @Nullable String post;

  @Option(
      names = "--stall-timeout",
      paramLabel = "TIME",
      converter = Time.class,
      description = "Print the ranks' stacks and fail if they print nothing for so long.")
  private @Nullable String stallTimeout;

  @Option(
      names = "--worker-lease",
      paramLabel = "TIME",
      converter = Time.class,
      description = "Silence after which a worker is lost (default: 10s).")
  private @Nullable String workerLease;

  @Option(
      names = "--spawn-timeout",
      paramLabel = "TIME",
      converter = Time.class,
      description = "How long a spawn waits for workers (default: 5m).")
  private @Nullable String spawnTimeout;

  @Option(
      names = "--recovery-timeout",
      paramLabel = "TIME",
      converter = Time.class,
      description =
          "How long a repair that a second loss has hit may stall before a restart (default: 60s).")
  private @Nullable String recoveryTimeout;

  @Option(
      names = "--failure-limit",
      paramLabel = "N",
      description = "Failures in a row to recover from (default: 10).")
  private @Nullable Integer failureLimit;

  @Option(
      names = "--restart-on",
      paramLabel = "CODE",
      split = ",",
      description = "Exit codes of the program that restart it instead of failing the job.")
  private @Nullable List<Integer> restartOn;

  @Option(
      names = "--warning",
      paramLabel = "SIGNAL",
      description = "Signal for all ranks when a worker is told to stop, such as SIGUSR1.")
  private @Nullable String warningSignal;

  @Option(
      names = "--warning-grace",
      paramLabel = "TIME",
      converter = Time.class,
      description = "How long ranks may run on after that signal (default: 30s).")
  private @Nullable String warningGrace;

  boolean namesImage() {
    return image != null;
  }

  /**
   * The fields of a job that runs {@code command}, which {@code source} may have to build first.
   */
  Map<String, Object> fields(
      List<String> command, Optional<SourceProgram> source, String defaultImage) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    fields.put("image", requireNonNullElse(image, defaultImage));
    fields.put("command", command);
    fields.put("workers", workers != null ? workers : Overrides.workersFor(ranks, slots));
    fields.put("slotsPerWorker", slots);
    fields.put("ranks", ranks);
    fields.put("maxWorkers", maxWorkers);
    fields.put("spares", spares);
    fields.put("recovery", recovery);
    fields.put("resources", resources());
    fields.put("env", variables());
    fields.put("output", output(source.isPresent()));
    fields.put("hooks", hooks(source.flatMap(SourceProgram::compile)));
    fields.put(
        "store",
        claim == null && storageClass == null ? null : new StoreSpec(claim, storageClass, null));
    fields.put("stallTimeout", stallTimeout);
    fields.put("workerLease", workerLease);
    fields.put("spawnTimeout", spawnTimeout);
    fields.put("recoveryTimeout", recoveryTimeout);
    fields.put("failureLimit", failureLimit);
    fields.put("restartOn", restartOn);
    fields.put(
        "warning", warningSignal == null ? null : new WarningSpec(warningSignal, warningGrace));
    Map<String, Object> given = new HashMap<>();
    fields.forEach(
        (name, value) -> {
          if (value != null) {
            given.put(name, value);
          }
        });
    return given;
  }

  private @Nullable Map<String, ?> resources() {
    Map<String, String> requests = new HashMap<>();
    Map<String, String> limits = new HashMap<>();
    if (cpu != null) {
      requests.put("cpu", cpu);
    }
    if (memory != null) {
      requests.put("memory", memory);
      limits.put("memory", memory);
    }
    return requests.isEmpty() ? null : Map.of("requests", requests, "limits", limits);
  }

  private @Nullable List<?> variables() {
    return env.isEmpty()
        ? null
        : env.entrySet().stream()
            .map(variable -> Variables.literal(variable.getKey(), variable.getValue()))
            .toList();
  }

  private @Nullable OutputSpec output(boolean fromSource) {
    if (noOutput && !outputs.isEmpty()) {
      throw Problem.badInput("--no-output and --output-files contradict each other");
    } else if (outputs.isEmpty()) {
      return fromSource && !noOutput ? SourceProgram.ALL_FILES : null;
    }
    return new OutputSpec(outputs);
  }

  /** The user's own commands come first, since they may write a header. */
  private @Nullable HooksSpec hooks(Optional<String> compile) {
    if (pre != null && pre.startsWith("#!") && compile.isPresent()) {
      throw Problem.badInput("beside a source file, --pre takes shell commands and no #! line");
    }
    // In a subshell, their cd and exit leave the compiler alone, and their failure counts.
    String before =
        pre == null
            ? compile.orElse(null)
            : compile.map(script -> "(\n:\n" + pre + "\n)\n" + script).orElse(pre);
    return before == null && post == null ? null : new HooksSpec(before, post);
  }

  static final class Time implements CommandLine.ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        Durations.parse("it", text);
        return text;
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
