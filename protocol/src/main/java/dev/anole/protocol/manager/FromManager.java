package dev.anole.protocol.manager;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import java.time.Duration;
import java.util.List;

/** What a resource manager says to a job's runtime. */
public sealed interface FromManager {

  /** Introduces an agent to its coordinator. */
  record Located(Endpoint coordinator) implements FromManager {}

  /** The job is unknown or over, or this coordinator has a successor. The connection ends. */
  record Refused(String why) implements FromManager {}

  /**
   * Answers a registration. Only a coordinator's first assignment counts: after that, it is the one
   * that knows which workers the job holds.
   */
  record Assignment(JobPlan plan, Ledger ledger, List<Grant> workers) implements FromManager {}

  /** The ledger of this report, and so of all earlier ones, is stored. */
  record Committed(long sequence) implements FromManager {}

  /**
   * A worker of the latest report is gone. Repeating this is harmless, and it must be repeated for
   * as long as reports list the worker.
   *
   * @param cause completes "worker NAME was lost: ..."
   */
  record WorkerGone(int number, Fate fate, String cause) implements FromManager {}

  /** Ends the job as failed, for a cause outside the program. */
  record Cancel(Ledger.Outcome outcome) implements FromManager {}

  /** As {@link Cancel}, but the ranks first get the job's warning and its grace. */
  record Expire(Ledger.Outcome outcome) implements FromManager {}

  /**
   * Warns and stops the ranks, and gives all workers back. The coordinator then reports {@link
   * Ledger.Phase#SUSPENDED}, and ends once that is committed. A suspension that has begun is always
   * completed; a new epoch resumes the job.
   */
  record Suspend() implements FromManager {}

  /**
   * This worker is taken away for the cluster's sake, so its loss is no failure of the job. It may
   * be said before the loss or within {@link #PATIENCE} after it, and more than once.
   */
  record Preempted(int number) implements FromManager {
    public static final Duration PATIENCE = Duration.ofSeconds(3);
  }

  /** Answers {@link ToManager.KeepAlive}. */
  record Alive() implements FromManager {}

  /** How a worker went, which decides what may be assumed of its ranks. */
  enum Fate {
    /** It is being taken away, or has vanished. Its ranks may still be running. */
    WITHDRAWN,
    /** Its surroundings ended it, as an eviction or a reboot does. Its ranks are dead. */
    TERMINATED,
    /** Its agent ended, or could not be started. Its ranks are dead. */
    EXITED,
    /** It outgrew its memory limit, which is the program's error. Its ranks are dead. */
    OUT_OF_MEMORY
  }
}
