package dev.anole.cli;

import dev.anole.cli.local.InstalledRuntime;
import dev.anole.cli.local.LocalManager;
import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code anole run --local}: runs jobs on this machine, one after another. */
record LocalRun(OutputOptions output, String label, Console console) {
  /** A single job reads the command's standard input, unless it says otherwise. */
  static List<PackedJob> attended(List<PackedJob> jobs) {
    PackedJob job = jobs.getFirst();
    return jobs.size() > 1 || job.job().getSpec().stdin() != null
        ? jobs
        : List.of(job.with(Specs.with(job.job(), Map.of("stdin", true))));
  }

  int run(List<PackedJob> jobs) throws IOException, InterruptedException {
    JobPlan plan = plan(jobs.getFirst().job());
    if (jobs.size() > 1 || plan.workflow().usesFiles()) {
      throw Problem.badInput("--local cannot run this job yet");
    }
    return new LocalManager(plan, InstalledRuntime.find()::command).run();
  }

  /** Whether ranks share cores depends on this machine, not on what a pod would request. */
  static JobPlan plan(MpiJob job) {
    JobPlan plan = Specs.plan(job);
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
    try {
      LocalManager.checkFits(plan);
    } catch (IllegalArgumentException e) {
      throw Problem.badInput(Trouble.describe(e));
    }
    return new JobPlan(
        plan.name(), pools, plan.ranks(), plan.recovery(), plan.limits(), plan.workflow());
  }
}
