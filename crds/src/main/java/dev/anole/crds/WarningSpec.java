package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.anole.protocol.plan.Durations;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** What ranks get before a planned stop. */
public record WarningSpec(
    @JsonPropertyDescription("Default: `SIGUSR1`.") @Nullable String signal,
    @JsonPropertyDescription(
            "How long the ranks may run on after the signal. Unless `template` sets `terminationGracePeriodSeconds`, workers get at least this and 10 s more. Default: `30s`.")
        @Pattern(Durations.PATTERN)
        @Size(max = Durations.LONGEST_TEXT)
        @Nullable String grace) {}
