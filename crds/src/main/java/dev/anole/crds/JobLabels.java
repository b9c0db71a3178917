package dev.anole.crds;

/** The labels on a job's pods. */
public final class JobLabels {
  /** The job's name. */
  public static final String JOB = MpiJob.GROUP + "/job";

  /** {@link #LAUNCHER}, {@link #WORKER}, {@link #SPARE} or {@link #STORE}. */
  public static final String ROLE = MpiJob.GROUP + "/role";

  /** On workers and spares: the worker's number. */
  public static final String NUMBER = MpiJob.GROUP + "/worker";

  /** On workers and spares: the name of the pool. */
  public static final String POOL = MpiJob.GROUP + "/pool";

  /** On the jobs of one collection, DAG or parametric file: the name that they share. */
  public static final String GROUP = MpiJob.GROUP + "/group";

  public static final String LAUNCHER = "launcher";
  public static final String WORKER = "worker";
  public static final String SPARE = "spare";
  public static final String STORE = "store";

  private JobLabels() {}
}
