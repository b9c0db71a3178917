package dev.anole.protocol.plan;

/** What happens when a job loses a worker. */
public enum Recovery {
  /** Survivors are told and spawn replacements; if they do not heal, the job restarts. */
  SPAWN,
  /** All ranks start again, on the workers that are still warm. */
  RESTART,
  /** The job fails. */
  NONE;

  public static final Recovery DEFAULT = RESTART;
}
