package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The size and the place of the launcher pod. */
public record LauncherSpec(
    @JsonPropertyDescription(
            "Requests and limits, as in a container. Those left out are: requests of `100m` CPU and `128Mi`, limits of `2` CPUs and `512Mi`, each moved as far as a given value demands.")
        @Nullable ResourceRequirements resources,
    @JsonPropertyDescription("Labels that its node must have, as in a pod.")
        @Nullable Map<String, String> nodeSelector,
    @JsonPropertyDescription("Its affinity, as in a pod.") @Nullable Affinity affinity,
    @JsonPropertyDescription("Tolerations besides those that it inherits.")
        @Nullable List<Toleration> tolerations) {

  public static final LauncherSpec UNSET = new LauncherSpec(null, null, null, null);
}
