package dev.anole.client.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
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
