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
        List<Integer> pendingWorkers,
    @JsonPropertyDescription(
            "Nodes on which a launcher fell silent or a pod was never started, oldest first. New pods avoid them for a while.")
        List<Suspicion> suspectNodes) {

  /** A node that may be dead, although Kubernetes does not say so yet. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Suspicion(
      @JsonPropertyDescription("Its name.") @Required String node,
      @JsonPropertyDescription("When it came under suspicion.") @Required String time) {}

  public static final Provisioning NOTHING_PENDING =
      new Provisioning(false, 0, List.of(), List.of());

  public Provisioning {
    pendingWorkers = List.copyOf(pendingWorkers);
    suspectNodes = suspectNodes == null ? List.of() : List.copyOf(suspectNodes);
  }
}
