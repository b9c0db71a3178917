package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonProperty;

/** {@link dev.anole.protocol.plan.Recovery} as manifests spell it. */
public enum RecoveryPolicy {
  @JsonProperty("Spawn")
  SPAWN,
  @JsonProperty("Restart")
  RESTART,
  @JsonProperty("None")
  NONE
}
