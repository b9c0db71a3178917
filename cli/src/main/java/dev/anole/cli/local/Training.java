package dev.anole.cli.local;

import dev.anole.protocol.manager.RuntimeLayout;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A step of the build: runs a job that heals, and so makes the JVM write the runtime's start-up
 * caches. Its argument is the program in {@code mpi-launcher-image/training.c}.
 */
public final class Training {
  private Training() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    RuntimeLayout runtime = InstalledRuntime.find();
    Pool pool = new Pool(Pool.DEFAULT_NAME, List.of(args), 2, 1, 2, 0, true);
    JobPlan plan = JobPlan.of("training", List.of(pool), null, Recovery.SPAWN, Limits.DEFAULT);
    // The first agent is the one that survives.
    Set<Program> untrained = EnumSet.allOf(Program.class);
    LocalManager manager =
        new LocalManager(
            LocalJob.of(plan),
            program ->
                untrained.remove(program)
                    ? runtime.trainingCommand(program)
                    : runtime.command(program));
    System.exit(manager.run(LocalJob.Visitor.NOBODY));
  }
}
