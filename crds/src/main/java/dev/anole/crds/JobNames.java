package dev.anole.crds;

/** The names of a job's pods. Those of its workers come from its plan. */
public final class JobNames {
  /** The container of a launcher pod that runs the coordinator. */
  public static final String LAUNCHER_CONTAINER = "launcher";

  /** The container of a store pod that runs the store. */
  public static final String STORE_CONTAINER = "store";

  private JobNames() {}

  public static String launcher(String job, int epoch) {
    return job + "-launcher" + (epoch == 1 ? "" : "-" + epoch);
  }

  public static String store(String job) {
    return job + "-store";
  }
}
