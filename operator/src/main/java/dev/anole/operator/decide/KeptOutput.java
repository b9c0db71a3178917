package dev.anole.operator.decide;

import dev.anole.crds.JobAnnotations;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.pods.JobObjects;
import io.fabric8.kubernetes.api.model.Condition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Output that would be deleted with its job, and that nobody has fetched yet. */
public final class KeptOutput {
  private static final String FETCHED = "Fetched";

  private KeptOutput() {}

  /** Whether the TTL must leave this job, which has ended, alone. */
  static boolean awaitsFetch(MpiJob job, MpiJobStatus status) {
    return isInOwnClaim(job, status) && !JobAnnotations.isFetched(job);
  }

  /** The status of a job that has ended, with the condition that says whether that is so. */
  public static MpiJobStatus noted(MpiJob job, MpiJobStatus status, Instant now) {
    if (!isInOwnClaim(job, status)) {
      return status;
    }
    boolean fetched = JobAnnotations.isFetched(job);
    String value = fetched ? "True" : "False";
    List<Condition> conditions = new ArrayList<>(status.conditions());
    if (conditions.stream()
        .anyMatch(old -> FETCHED.equals(old.getType()) && value.equals(old.getStatus()))) {
      return status;
    }
    conditions.removeIf(old -> FETCHED.equals(old.getType()));
    conditions.add(
        new Condition(
            Statuses.timeText(now),
            fetched
                ? "the output has been fetched"
                : "ttlAfterFinished does not delete the job until anole output has fetched its output",
            status.observedGeneration(),
            fetched ? FETCHED : "OutputKept",
            value,
            FETCHED));
    return status.withConditions(conditions);
  }

  private static boolean isInOwnClaim(MpiJob job, MpiJobStatus status) {
    return status.store() != null
        && status.store().claimName().equals(JobObjects.uniqueName(job))
        && status.epoch() > 0
        && (job.getSpec() == null || job.getSpec().output() != null);
  }
}
