package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** Where a job's lasting store is. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record StoreStatus(
    @JsonPropertyDescription("The PersistentVolumeClaim.") @Required String claimName,
    @JsonPropertyDescription("The job's folder in it.") @Required String folder,
    @JsonPropertyDescription(
            "The last value of the annotation `"
                + JobAnnotations.OPEN_STORE
                + "` for which the store pod was started.")
        @Nullable String opened,
    @JsonPropertyDescription(
            "Why the store pod of a job that has ended, is queued or is suspended does not start.")
        @Nullable String problem) {}
