package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.util.List;

/** What lets a restarted operator tell a pod that has vanished from one that never existed. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Provisioning(
    @JsonPropertyDescription("Whether the launcher pod of this epoch is still to be created.")
        boolean launcherPending,
    @JsonPropertyDescription("How many launcher pods in a row have died.") int launcherCrashes,
    @JsonPropertyDescription(
            "The numbers of the workers that were asked for and are still to be created.")
        @Required
        List<Integer> pendingWorkers) {

  public static final Provisioning NOTHING_PENDING = new Provisioning(false, 0, List.of());

  public Provisioning {
    pendingWorkers = List.copyOf(pendingWorkers);
  }
}
