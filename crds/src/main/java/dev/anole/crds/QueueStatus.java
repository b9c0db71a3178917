package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a job that has not been let start still waits for. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record QueueStatus(
    @JsonPropertyDescription("The jobs of `after` that have not been seen to succeed.") @Required
        List<String> waitingFor,
    @JsonPropertyDescription("Since when at least one of them has not existed.")
        @Nullable String missingSince) {

  public QueueStatus {
    waitingFor = List.copyOf(waitingFor);
  }
}
