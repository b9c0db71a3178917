package dev.anole.protocol.manager;

/** The variables through which a resource manager sets up a coordinator or an agent. */
public final class RuntimeEnvironment {
  /** An agent keeps every variable with this prefix from its ranks. */
  public static final String PREFIX = "ANOLE_RUNTIME_";

  /** Both: the text of a {@code Credential}. */
  public static final String CREDENTIAL = PREFIX + "CREDENTIAL";

  /** Both: the manager's front desk, as an {@code Endpoint}. */
  public static final String MANAGER = PREFIX + "MANAGER";

  /** Both, optional: the one address to listen on. By default they listen on all. */
  public static final String LISTEN = PREFIX + "LISTEN";

  /** Coordinator: its epoch, which starts at 1 and grows with each coordinator of the job. */
  public static final String EPOCH = PREFIX + "EPOCH";

  /** Agent: its worker's number. */
  public static final String WORKER = PREFIX + "WORKER";

  /** Agent: its worker's name. */
  public static final String WORKER_NAME = PREFIX + "WORKER_NAME";

  /** Agent, optional: the machine that it runs on, for messages. */
  public static final String NODE = PREFIX + "NODE";

  /** Agent, optional: an {@code Endpoint} to try before asking the manager. */
  public static final String COORDINATOR = PREFIX + "COORDINATOR";

  /** Agent, optional: a memory-backed folder to make its own folder in; default /dev/shm. */
  public static final String SCRATCH = PREFIX + "SCRATCH";

  /** Both, optional: if set, they end when their standard input does. */
  public static final String TETHERED = PREFIX + "TETHERED";

  /**
   * Agent, if the job uses files: an empty folder, in which it makes {@link #JOB_FOLDER}. Store:
   * the folder that holds all that it keeps.
   */
  public static final String WORKSPACE = PREFIX + "WORKSPACE";

  /** The folder in a worker's workspace that holds the sandbox. */
  public static final String JOB_FOLDER = "job";

  /** Coordinator and store, optional: the path of their door's socket, if not the usual one. */
  public static final String DOOR = PREFIX + "DOOR";

  /**
   * Coordinator, optional: a file for its {@code LogIndex}. The whole log then goes to standard
   * output, so that its lines have one order.
   */
  public static final String LOG_INDEX = PREFIX + "LOG_INDEX";

  private RuntimeEnvironment() {}
}
