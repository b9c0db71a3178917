package dev.anole.crds;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Timeline;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a job stands, and all that must outlast the operator and the launcher pod. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record MpiJobStatus(
    @JsonPropertyDescription("Where the job stands. `Succeeded` and `Failed` are final.") @Required
        JobPhase phase,
    @JsonPropertyDescription("What the job is doing, what it waits for, or how it ended.") @Required
        String message,
    @JsonPropertyDescription("Once the job has ended: why, in one word.") @Nullable String reason,
    @JsonPropertyDescription(
            "Once the job has ended: 0 for success, the program's code for its own error, and otherwise not 0.")
        @Nullable Integer exitCode,
    @JsonPropertyDescription(
            "`Running`, `Suspended`, `Succeeded`, `Failed`, and `Waiting`, which is true while the job is queued or a pod cannot be created or started. A job whose output is in its own claim also ends with `Fetched`; while that is false, `ttlAfterFinished` does not delete it.")
        @Required
        List<Condition> conditions,
    @JsonPropertyDescription("The generation of the job that this status describes.")
        long observedGeneration,
    @JsonPropertyDescription("How many workers have taken the place of a lost one.")
        int replacements,
    @JsonPropertyDescription("How many times all ranks were started again.") int restarts,
    @JsonPropertyDescription("How many ranks have been lost.") int lostRanks,
    @JsonPropertyDescription(
            "When the operator took the job up, or when it left the queue or was last resumed.")
        @Required
        String startTime,
    @JsonPropertyDescription("When the job ended.") @Nullable String completionTime,
    @JsonPropertyDescription(
            "The number of the current launcher pod. The first is `NAME-launcher`, the second `NAME-launcher-2`. It is 0 while a job that is queued, or was created suspended, has had none.")
        int epoch,
    @JsonPropertyDescription(
            "The launcher image that the job started with. It keeps it when Anole is upgraded.")
        @Required
        String runtimeImage,
    @JsonPropertyDescription("What the job has been through. A new launcher carries on from it.")
        @Required
        History history,
    @JsonPropertyDescription("Which pods are still to be created, so that none is created twice.")
        @Required
        Provisioning provisioning,
    @JsonPropertyDescription("What happened when.") @Nullable TimelineStatus timeline,
    @JsonPropertyDescription("Where the output and an uploaded sandbox are kept.")
        @Nullable StoreStatus store,
    @JsonPropertyDescription("Of a job with `after`, until it starts.")
        @Nullable QueueStatus queue) {

  /** The reason of a job that its user has ended. */
  public static final String CANCELLED = "Cancelled";

  public MpiJobStatus {
    requireNonNull(phase, "phase");
    requireNonNull(history, "history");
    requireNonNull(provisioning, "provisioning");
    conditions = List.copyOf(conditions);
  }

  public boolean ended() {
    return exitCode != null;
  }

  public MpiJobStatus withConditions(List<Condition> changed) {
    return with(changed, store, queue);
  }

  public MpiJobStatus withStore(@Nullable StoreStatus changed) {
    return with(conditions, changed, queue);
  }

  public MpiJobStatus withQueue(QueueStatus changed) {
    return with(conditions, store, changed);
  }

  private MpiJobStatus with(
      List<Condition> conditions, @Nullable StoreStatus store, @Nullable QueueStatus queue) {
    return new MpiJobStatus(
        phase,
        message,
        reason,
        exitCode,
        conditions,
        observedGeneration,
        replacements,
        restarts,
        lostRanks,
        startTime,
        completionTime,
        epoch,
        runtimeImage,
        history,
        provisioning,
        timeline,
        store,
        queue);
  }

  /** The ledger that this status stores. */
  public Ledger ledger() {
    return new Ledger(
        phase.toLedger(),
        history.attempt(),
        history.firstWorker(),
        history.nextWorker(),
        replacements,
        history.lostWorkers(),
        lostRanks,
        history.failures(),
        history.losses().stream().map(History.Loss::toLedger).toList(),
        Optional.ofNullable(history.firstFailure()),
        exitCode == null || reason == null
            ? Optional.empty()
            : Optional.of(new Ledger.Outcome(exitCode, reason, message)),
        timeline == null ? Timeline.EMPTY : timeline.toLedger(),
        history.toStdin());
  }
}
