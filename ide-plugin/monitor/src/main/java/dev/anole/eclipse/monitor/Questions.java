package dev.anole.eclipse.monitor;

import dev.anole.client.job.WorkerView;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.RecoveryPolicy;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.protocol.door.RankName;
import java.util.List;

/** What the user is asked before something that cannot be undone. Each names job and cluster. */
final class Questions {
  private Questions() {}

  static String cancel(List<JobHandle> jobs) {
    return "Cancel "
        + inPlace(jobs)
        + "?\n\nThe ranks are stopped. The log and the output so far are kept.";
  }

  static String suspend(List<JobHandle> jobs) {
    return "Suspend "
        + inPlace(jobs)
        + "?\n\nThe workers are given back. On Resume the program starts again, so it keeps only what it has saved.";
  }

  static String delete(List<JobHandle> jobs) {
    List<JobHandle> running = jobs.stream().filter(job -> !job.state().hasEnded()).toList();
    List<JobHandle> unfetched =
        jobs.stream().filter(job -> job.state().hasUnfetchedOutput()).toList();
    return "Delete "
        + inPlace(jobs)
        + "?\n\nLog and output are removed from the cluster for good."
        + (running.isEmpty() ? "" : "\nNot ended yet: " + Names.jobs(running) + ".")
        + (unfetched.isEmpty() ? "" : "\nOutput not fetched: " + Names.jobs(unfetched) + ".");
  }

  /** The launcher would refuse. */
  static boolean wouldFail(JobHandle job, WorkerView worker) {
    return job.job().getSpec().recovery() == RecoveryPolicy.NONE && !worker.state().equals("spare");
  }

  static String kill(JobHandle job, WorkerView worker) {
    MpiJobSpec spec = job.job().getSpec();
    String then =
        worker.ranks().isEmpty()
            ? "It runs no rank."
            : "The job loses "
                + RankName.heading(worker.ranks())
                + ". "
                + (spec.recovery() == RecoveryPolicy.SPAWN
                    ? "The other ranks are told, and may spawn replacements."
                    : "All ranks then start again.")
                + (spec.warning() == null ? "" : " The ranks get the job's warning signal first.");
    return "Kill " + worker.name() + " of " + inPlace(List.of(job)) + "?\n\n" + then;
  }

  private static String inPlace(List<JobHandle> jobs) {
    return (jobs.size() == 1 ? "the job " : "the jobs ")
        + Names.jobs(jobs)
        + " in "
        + Names.place(jobs.getFirst().target());
  }
}
