package dev.anole.protocol.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to run, with every default filled in. Each way to describe a job becomes one of these.
 *
 * @param ranks the size of the first {@code MPI_COMM_WORLD}
 */
public record JobPlan(
    String name, List<Pool> pools, int ranks, Recovery recovery, Limits limits, Workflow workflow) {
  public JobPlan {
    pools = List.copyOf(pools);
    for (Pool pool : pools) {
      List<String> command = pool.command();
      if (workflow.script().isPresent()) {
        Require.that(command.isEmpty(), "set command or script, not both");
      } else {
        Require.that(
            !command.isEmpty() && !command.getFirst().isEmpty(), "command names no program");
      }
    }
    Require.between("ranks", ranks, 1, startingSlots(pools));
  }

  /** A plan whose first world fills every starting slot unless {@code ranks} says otherwise. */
  public static JobPlan of(
      String name,
      List<Pool> pools,
      @Nullable Integer ranks,
      Recovery recovery,
      Limits limits,
      Workflow workflow) {
    return new JobPlan(
        name, pools, ranks == null ? startingSlots(pools) : ranks, recovery, limits, workflow);
  }

  /** The plan of a job that is a program and nothing more. */
  public static JobPlan of(
      String name, List<Pool> pools, @Nullable Integer ranks, Recovery recovery, Limits limits) {
    return of(name, pools, ranks, recovery, limits, Workflow.NONE);
  }

  private static int startingSlots(List<Pool> pools) {
    int slots = 0;
    for (Pool pool : pools) {
      slots += pool.workers() * pool.slots();
    }
    return slots;
  }

  /** The most ranks that can run at once. */
  public int universeSize() {
    int slots = 0;
    for (Pool pool : pools) {
      slots += pool.maxWorkers() * pool.slots();
    }
    return slots;
  }

  /** The most workers that the job holds at once, spares included. */
  public int mostWorkers() {
    return pools.stream().mapToInt(pool -> pool.maxWorkers() + pool.spares()).sum();
  }

  public Pool pool(String poolName) {
    for (Pool pool : pools) {
      if (pool.name().equals(poolName)) {
        return pool;
      }
    }
    throw new IllegalArgumentException("job " + name + " has no pool " + poolName);
  }

  /** A worker's name: that of its pod, and the host name that its ranks see. */
  public String workerName(int number) {
    return name + "-worker-" + number;
  }

  /** The workers that a resource manager starts unasked, together with the first coordinator. */
  public List<Grant> firstGrants() {
    List<Grant> grants = new ArrayList<>();
    for (Pool pool : pools) {
      for (int i = 0; i < pool.workers() + pool.spares(); i++) {
        grants.add(new Grant(grants.size(), pool.name(), i >= pool.workers(), false));
      }
    }
    return grants;
  }
}
