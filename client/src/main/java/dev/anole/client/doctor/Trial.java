package dev.anole.client.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.StoreStatus;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.Optional;
import java.util.Set;

/**
 * How far a probe has come.
 *
 * @param reason why it has ended or what it waits for, in one word; or empty
 */
record Trial(boolean takenUp, boolean ended, String reason, String message) {
  static Trial of(MpiJob job) {
    MpiJobStatus status = job.getStatus();
    if (status == null) {
      return new Trial(false, false, "", "");
    }
    StoreStatus store = status.store();
    if (!status.ended()
        && store != null
        && store.problem() != null
        && !store.problem().equals(status.message())) {
      // Its pod is gone or was refused, and the job's own message is about the queue again.
      String reason = store.problem().contains("exceeded quota") ? "QuotaExceeded" : "StoreFailed";
      return new Trial(true, true, reason, store.problem());
    }
    Optional<String> waiting =
        status.conditions().stream()
            .filter(any -> any.getType().equals("Waiting") && any.getStatus().equals("True"))
            .map(Condition::getReason)
            .findFirst();
    return new Trial(
        true,
        status.ended(),
        requireNonNullElse(status.reason(), waiting.orElse("")),
        status.message());
  }

  boolean lacksAnImage() {
    return Set.of("ImagePull", "InvalidImageName").contains(reason);
  }

  boolean isCutOff() {
    return Set.of("OperatorUnreachable", "LauncherUnreachable").contains(reason);
  }

  /** Unlike room on a node or a volume, neither is likely to come by waiting. */
  boolean isStuck() {
    return lacksAnImage() || isCutOff();
  }
}
