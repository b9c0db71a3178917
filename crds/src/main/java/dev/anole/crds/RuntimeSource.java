package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Where a worker gets Anole's runtime. */
public enum RuntimeSource {
  @JsonProperty("Injected")
  INJECTED,
  @JsonProperty("FromImage")
  FROM_IMAGE
}
