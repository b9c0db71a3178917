package dev.anole.client.job;

import dev.anole.crds.JobAnnotations;
import dev.anole.crds.JobLabels;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.StoreStatus;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Timeline;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a job's status, which is absent until the operator has seen the job. */
public record JobState(MpiJob job) {
  /**
   * The order in which to steer jobs: those that wait, before a change in another starts or fails
   * them.
   */
  public static final Comparator<JobState> WAITING_FIRST =
      Comparator.comparing(state -> state.phase() != JobPhase.QUEUED);

  private Optional<MpiJobStatus> status() {
    return Optional.ofNullable(job.getStatus());
  }

  public String name() {
    return job.getMetadata().getName();
  }

  /** The name that stands for it and the other jobs of its file. */
  public String groupOrName() {
    return Optional.ofNullable(job.getMetadata().getLabels())
        .map(labels -> labels.get(JobLabels.GROUP))
        .orElse(name());
  }

  public JobPhase phase() {
    return status().map(MpiJobStatus::phase).orElse(JobPhase.QUEUED);
  }

  public String message() {
    return status()
        .map(MpiJobStatus::message)
        .or(job::decodingProblem)
        .orElse("waiting for Anole's operator to take the job up");
  }

  /** Empty until it has ended. */
  public Optional<Integer> exitCode() {
    return status().map(MpiJobStatus::exitCode);
  }

  public boolean hasEnded() {
    return exitCode().isPresent();
  }

  public boolean wasCancelled() {
    return status().map(MpiJobStatus::reason).filter(MpiJobStatus.CANCELLED::equals).isPresent();
  }

  /** Whether its launcher should be there, or on its way. */
  public boolean isActive() {
    return Set.of(JobPhase.STARTING, JobPhase.RUNNING, JobPhase.RECOVERING).contains(phase());
  }

  /** The number of its latest launcher; 0 if it has had none. */
  public int epoch() {
    return status().map(MpiJobStatus::epoch).orElse(0);
  }

  public boolean hasStartedRanks() {
    return status().filter(status -> status.history().attempt() > 0).isPresent();
  }

  public Timeline timeline() {
    return status().map(status -> status.ledger().timeline()).orElse(Timeline.EMPTY);
  }

  /** The latest losses of workers. */
  public List<Ledger.Loss> losses() {
    return status().map(status -> status.ledger().losses()).orElse(List.of());
  }

  /** Whether the program has had some of its standard input, and not its end. */
  public boolean isAmidInput() {
    return !hasEnded()
        && status()
            .map(MpiJobStatus::history)
            .filter(
                history ->
                    Boolean.TRUE.equals(history.stdinBegun())
                        && !Boolean.TRUE.equals(history.stdinEnded()))
            .isPresent();
  }

  /** Why a pod cannot be created or started. */
  public Optional<String> obstacle() {
    return status().stream()
        .flatMap(status -> status.conditions().stream())
        .filter(
            condition ->
                condition.getType().equals("Waiting") && condition.getStatus().equals("True"))
        .map(Condition::getMessage)
        .findFirst()
        .or(() -> status().map(MpiJobStatus::store).map(StoreStatus::problem));
  }

  /** Whether its store has a volume, and so its files and log after its pods are gone. */
  public boolean hasLastingStore() {
    return status().map(MpiJobStatus::store).isPresent();
  }

  /** Whether deleting it would destroy results that nobody has fetched. */
  public boolean hasUnfetchedOutput() {
    MpiJobSpec spec = job.getSpec();
    return epoch() > 0
        && spec != null
        && spec.output() != null
        && (spec.store() == null || spec.store().claimName() == null)
        && !JobAnnotations.isFetched(job);
  }
}
