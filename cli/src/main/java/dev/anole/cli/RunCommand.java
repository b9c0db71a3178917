package dev.anole.cli;

import dev.anole.cli.local.InstalledRuntime;
import dev.anole.cli.local.LocalJob;
import dev.anole.cli.local.LocalManager;
import dev.anole.protocol.plan.Durations;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Warning;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code anole run}. */
@Command(
    name = "run",
    description = "Runs an MPI program, streams its output and exits with its code.",
    sortOptions = false,
    sortSynopsis = false,
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = {
      "",
      "Examples:",
      "  anole run --local -np 4 -- ./hello",
      "  anole run --local --workers 4 --slots 2 --spares 1 --recovery Spawn -- ./heat"
    })
final class RunCommand implements Callable<Integer> {
  private static final String LOCAL_JOB_NAME = "local";

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandLine.Model.CommandSpec spec;

  @Option(names = "--local", description = "Run on this machine, with processes as workers.")
  private boolean local;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Workers at the start (default: as many as the ranks need, or 1).")
  private @Nullable Integer workers;

  @Option(names = "--slots", paramLabel = "N", description = "Ranks per worker (default: 1).")
  private int slots = 1;

  @Option(
      names = {"--ranks", "-np"},
      paramLabel = "N",
      description = "Size of MPI_COMM_WORLD (default: workers x slots).")
  private @Nullable Integer ranks;

  @Option(
      names = "--max-workers",
      paramLabel = "N",
      description = "How far MPI_Comm_spawn may grow the job (default: workers).")
  private @Nullable Integer maxWorkers;

  @Option(
      names = "--spares",
      paramLabel = "N",
      description = "Warm idle workers, for quick replacement (default: 0).")
  private int spares;

  @Option(
      names = "--recovery",
      paramLabel = "POLICY",
      description = "After a lost worker: Spawn, Restart (default) or None.")
  private Recovery recovery = Recovery.DEFAULT;

  @Option(
      names = "--worker-lease",
      paramLabel = "TIME",
      converter = Time.class,
      description = "Silence after which a worker is lost (default: 10s).")
  private Duration workerLease = Limits.DEFAULT.workerLease();

  @Option(
      names = "--spawn-timeout",
      paramLabel = "TIME",
      converter = Time.class,
      description = "How long a spawn waits for workers (default: 5m).")
  private Duration spawnTimeout = Limits.DEFAULT.spawnTimeout();

  @Option(
      names = "--recovery-timeout",
      paramLabel = "TIME",
      converter = Time.class,
      description =
          "How long a repair that a second loss has hit may stall before a restart (default: 60s).")
  private Duration recoveryTimeout = Limits.DEFAULT.recoveryTimeout();

  @Option(
      names = "--failure-limit",
      paramLabel = "N",
      description = "Failures in a row to recover from (default: 10).")
  private int failureLimit = Limits.DEFAULT.failureLimit();

  @Option(
      names = "--restart-on",
      paramLabel = "CODE",
      split = ",",
      description = "Exit codes of the program that restart it instead of failing the job.")
  private List<Integer> restartOn = new ArrayList<>();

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
  private Duration warningGrace = Warning.DEFAULT.grace();

  @Parameters(
      arity = "1..*",
      paramLabel = "PROGRAM",
      description = "The program and its arguments.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!local) {
      throw badInput("run needs --local; to run on a cluster, apply an MPIJob with kubectl");
    }
    return new LocalManager(LocalJob.of(plan()), InstalledRuntime.find()::command)
        .run(LocalJob.Visitor.NOBODY);
  }

  JobPlan plan() {
    int starting =
        workers != null
            ? workers
            : Math.max(1, Math.ceilDiv(Objects.requireNonNullElse(ranks, 1), Math.max(1, slots)));
    int most = Objects.requireNonNullElse(maxWorkers, starting);
    boolean sharedCpus = (long) most * slots > Runtime.getRuntime().availableProcessors();
    try {
      Pool pool = new Pool(Pool.DEFAULT_NAME, command, starting, slots, most, spares, sharedCpus);
      Limits limits =
          new Limits(
              workerLease,
              spawnTimeout,
              recoveryTimeout,
              failureLimit,
              restartOn,
              Optional.ofNullable(warningSignal).map(signal -> new Warning(signal, warningGrace)));
      JobPlan plan = JobPlan.of(LOCAL_JOB_NAME, List.of(pool), ranks, recovery, limits);
      LocalManager.checkFits(plan);
      return plan;
    } catch (IllegalArgumentException e) {
      throw badInput(String.valueOf(e.getMessage()));
    }
  }

  private CommandLine.ParameterException badInput(String problem) {
    return new CommandLine.ParameterException(spec.commandLine(), problem);
  }

  static final class Time implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return Durations.parse("it", text);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
