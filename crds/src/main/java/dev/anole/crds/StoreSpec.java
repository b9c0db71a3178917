package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** The volume that holds a job's uploaded sandbox and its output. */
public record StoreSpec(
    @JsonPropertyDescription(
            "A PersistentVolumeClaim of your own. Anole makes a folder in it, and never deletes anything there. Without this field the job gets a claim that is deleted with it.")
        @Nullable String claimName,
    @JsonPropertyDescription("The class of the job's own claim. Default: the cluster's.")
        @Nullable String storageClassName,
    @JsonPropertyDescription(
            "The size of the job's own claim, such as `50Gi`. Default: the chart's `store.size`.")
        @Nullable String size) {}
