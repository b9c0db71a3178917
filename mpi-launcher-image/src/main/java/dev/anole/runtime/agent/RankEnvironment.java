package dev.anole.runtime.agent;

import static java.util.Objects.requireNonNullElse;

import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.NetworkDevice;
import dev.anole.runtime.os.SharedMemory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The variables that a rank starts with: the worker's own, and what MPI and Anole add. */
final class RankEnvironment {
  /** What {@code mpirun --with-ft ulfm} sets, as far as it bears on ranks. */
  private static final Map<String, String> FAULT_TOLERANCE =
      Map.of(
          "OMPI_MCA_mpi_ft_enable", "1",
          "OMPI_MCA_pml", "ob1",
          "OMPI_MCA_btl", "^usnic",
          "OMPI_MCA_btl_base_warn_peer_error", "0",
          "OMPI_MCA_mtl", "^ofi,portals4,psm2",
          // The han component builds hidden communicators, which a revoke does not reach.
          "OMPI_MCA_coll", "^han,hcoll,ucc,portals4");

  /** Where a rank may not read another's memory. MPICH would fail, and Open MPI 4 complain. */
  private static final Map<String, String> NO_DIRECT_COPY =
      Map.of(
          "MPIR_CVAR_CH4_CMA_ENABLE", "0",
          "OMPI_MCA_btl_vader_single_copy_mechanism", "none");

  private final Environment base;

  RankEnvironment(Environment inherited, JobPlan plan, Pool pool, String workerName) {
    base = inherited.copy();
    base.removeWithPrefix(RuntimeEnvironment.PREFIX);
    base.set("ANOLE_JOB", plan.name());
    base.set("ANOLE_WORKER", workerName);
    // Without this, Open MPI 4 ignores PMIx, and each rank runs as a whole job of size one.
    base.setIfAbsent("OMPI_MCA_schizo", "^orte");
    // MPICH refuses to choose when it is offered both PMI-1 and PMIx.
    base.setIfAbsent("MPIR_CVAR_PMI_VERSION", "1");
    if (plan.universeSize() > plan.ranks()) {
      base.setIfAbsent("I_MPI_SPAWN", "on"); // Intel MPI cannot spawn without it.
    }
    if (pool.sharedCpus()) {
      base.setIfAbsent("OMPI_MCA_mpi_yield_when_idle", "1");
    }
    UserSettings user = new UserSettings(base.copy());
    String[] devices = requireNonNullElse(new File("/dev").list(), new String[0]);
    ProbeDefaults.of(List.of(devices), user).forEach(base::set);
    if (plan.recovery() == Recovery.SPAWN) {
      FAULT_TOLERANCE.forEach(base::setIfAbsent);
    }
    if (!SharedMemory.allowsDirectCopy()) {
      for (Map.Entry<String, String> setting : NO_DIRECT_COPY.entrySet()) {
        if (!user.has(setting.getKey())) {
          base.set(setting.getKey(), setting.getValue());
        }
      }
    }
    chooseInterfaces(user);
  }

  private void chooseInterfaces(UserSettings user) {
    try {
      List<NetworkDevice> devices = NetworkDevice.listIfSeveral();
      if (!devices.isEmpty()) {
        boolean hasRdma = new File("/dev/infiniband").exists();
        Map<String, String> settings = NetworkDefaults.of(devices, hasRdma, user);
        settings.forEach(base::set);
        if (!settings.isEmpty()) {
          System.err.println("anole: some interfaces may not reach other workers; set " + settings);
        }
      }
    } catch (IOException e) {
      System.err.println("anole: cannot list the network interfaces, so MPI may try all: " + e);
    }
  }

  /** What ranks, hooks and scripts have in common. */
  Environment base() {
    return base;
  }

  Environment of(WorldMap world, int rank, List<Integer> localRanks, Path folder) {
    Environment environment = base.copy();
    environment.setAll(world.apps().get(world.appOf(rank)).environment());
    environment.set("ANOLE_RESTARTS", world.id().attempt() - 1);
    environment.set("OMPI_COMM_WORLD_SIZE", world.size());
    environment.set("OMPI_COMM_WORLD_RANK", rank);
    environment.set("OMPI_COMM_WORLD_LOCAL_SIZE", localRanks.size());
    environment.set("OMPI_COMM_WORLD_LOCAL_RANK", localRanks.indexOf(rank));
    // A killed rank leaves its shared memory behind; in the world's folder it gets cleaned up.
    // A spawn brings its parent's folder along, which is on another worker and must not count.
    for (String component : List.of("btl_vader", "osc_sm", "osc_rdma")) {
      String setting = "OMPI_MCA_" + component + "_backing_directory";
      if (!base.has(setting)) {
        environment.set(setting, folder);
      }
    }
    return environment;
  }
}
