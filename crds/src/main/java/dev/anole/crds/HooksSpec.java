package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** Scripts that run on one worker, in the ranks' working directory. */
public record HooksSpec(
    @JsonPropertyDescription(
            "Runs once, before the job's folder goes to the other workers, so it can compile. No recovery repeats it. If it fails, the job does.")
        @Nullable String pre,
    @JsonPropertyDescription(
            "Runs after the program, even a failed one, with `ANOLE_EXIT_CODE` set. If it fails, the job does.")
        @Nullable String post) {}
