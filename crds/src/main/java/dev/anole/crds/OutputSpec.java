package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is kept in the job's store, beside the whole log. */
public record OutputSpec(
    @JsonPropertyDescription(
            "Files and folders in the ranks' working directory, on any worker. `*` and `?` match within a name, and `**` any number of folders. These wildcards pass over files of the sandbox that are unchanged.")
        @Size(max = 1000)
        @Nullable List<String> files) {}
