package dev.anole.operator.decide;

import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Schedule;
import dev.anole.operator.pods.JobObjects;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that a decision about a running job rests on.
 *
 * @param status as stored, or the opening one of a job that has none yet
 * @param report the latest from the current coordinator, as {@link Reports#check} left it
 * @param mountFailures the kubelets' complaints, by pod name
 * @param coordinator where the current epoch's coordinator listens, if it is connected
 */
public record Observation(
    MpiJob job,
    JobPlan plan,
    MpiJobStatus status,
    Optional<Report> report,
    JobPods pods,
    Map<String, String> mountFailures,
    Optional<Endpoint> coordinator,
    Recollection memory,
    Instant now) {

  public Ledger ledger() {
    return report.map(Report::ledger).orElseGet(status::ledger);
  }

  /**
   * For the next epoch. A leader that has had no report cannot know what its predecessor created
   * last, since the pods may be gone. So it skips as many worker numbers as that can have been.
   */
  Ledger ledgerToHandOn() {
    Ledger ledger = ledger();

    return report.isPresent() || status.provisioning().launcherPending()
        ? ledger
        : ledger.withWorkers(ledger.firstWorker(), ledger.nextWorker() + plan.mostWorkers());
  }

  public String launcherName() {
    return JobObjects.launcherName(job, status.epoch());
  }

  Schedule schedule() {
    return Schedule.of(job.getSpec());
  }

  Statuses statuses() {
    return new Statuses(job, status.runtimeImage(), now);
  }

  Optional<ObservedPod> launcher() {
    return pods.named(launcherName());
  }

  public Optional<ObservedPod> podOf(Grant grant) {
    return pods.named(plan.workerName(grant.number()));
  }

  /**
   * The workers that the job is known to want. Before a report, that is the first grants at most.
   */
  List<Grant> wanted() {
    return report
        .map(Report::workers)
        .orElseGet(
            () -> ledger().attempt() == 0 && status.epoch() == 1 ? plan.firstGrants() : List.of());
  }
}
