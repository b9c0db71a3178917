package dev.anole.cli;

import static java.util.Objects.requireNonNull;

import dev.anole.cli.local.InstalledRuntime;
import dev.anole.cli.local.LocalJob;
import dev.anole.cli.local.LocalManager;
import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.Variables;
import dev.anole.client.files.PackedJob;
import dev.anole.crds.MpiJob;
import dev.anole.crds.WorkerTemplate;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.manager.RuntimeLayout;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * {@code anole run --local}: runs jobs on this machine, one after another.
 *
 * @param label names the default folder for their output
 */
record LocalRun(OutputOptions output, String label, Console console) {
  /** Returns the first exit code that is not 0. */
  int run(List<PackedJob> jobs) throws IOException, InterruptedException {
    PackedJob.requireAllAwaited(jobs);
    Map<String, LocalJob> checked = new HashMap<>();
    for (PackedJob job : jobs) {
      checked.put(job.name(), local(job.job()));
      OutputOptions.requireUsable(job.job(), output.folder(job.job(), label, jobs.size()));
    }
    jobs.stream().flatMap(job -> job.warnings().stream()).distinct().forEach(console::note);
    RuntimeLayout runtime = InstalledRuntime.find();
    Set<String> succeeded = new HashSet<>();
    int first = ExitCodes.OK;
    for (PackedJob job : jobs) {
      if (!succeeded.containsAll(job.after())) {
        console.note(job.name() + " is not run, since a job that it waits for has not succeeded");
        continue;
      } else if (jobs.size() > 1) {
        console.note("running " + job.name());
      }
      LocalVisitor visitor =
          new LocalVisitor(job, output.folder(job.job(), label, jobs.size()), console);
      int code =
          new LocalManager(requireNonNull(checked.get(job.name())), runtime::command).run(visitor);
      if (code == ExitCodes.OK) {
        succeeded.add(job.name());
      } else if (code == ExitCodes.INTERRUPTED) {
        return code;
      }
      first = ExitCodes.firstFailure(first, code);
    }
    return first;
  }

  static LocalJob local(MpiJob job) {
    var container = WorkerTemplate.of(job.getSpec()).getSpec().getContainers().getFirst();
    Optional<Path> workingDir =
        Optional.ofNullable(container.getWorkingDir())
            .filter(given -> !given.isEmpty())
            .map(Path::of);
    if (workingDir.isPresent() && !Files.isDirectory(workingDir.get())) {
      throw Problem.badInput(
          "the job's workingDir, " + workingDir.get() + ", is no folder of this machine");
    }
    return new LocalJob(plan(job), Variables.resolve(container.getEnv()), workingDir);
  }

  /** Whether ranks share cores depends on this machine, not on what a pod would request. */
  private static JobPlan plan(MpiJob job) {
    JobPlan plan = Specs.plan(job);
    try {
      LocalManager.checkFits(plan);
    } catch (IllegalArgumentException e) {
      throw Problem.badInput(Trouble.describe(e));
    }
    boolean sharedCpus = plan.universeSize() > Runtime.getRuntime().availableProcessors();
    List<Pool> pools =
        plan.pools().stream()
            .map(
                pool ->
                    new Pool(
                        pool.name(),
                        pool.command(),
                        pool.workers(),
                        pool.slots(),
                        pool.maxWorkers(),
                        pool.spares(),
                        sharedCpus))
            .toList();
    return new JobPlan(
        plan.name(), pools, plan.ranks(), plan.recovery(), plan.limits(), plan.workflow());
  }
}
