package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.anole.protocol.manager.Ledger;

/** {@link Ledger.Phase} as a status spells it, and the wait before a job has a ledger. */
public enum JobPhase {
  QUEUED("Queued"),
  STARTING("Starting"),
  RUNNING("Running"),
  RECOVERING("Recovering"),
  SUSPENDED("Suspended"),
  SUCCEEDED("Succeeded"),
  FAILED("Failed");

  private final String text;

  JobPhase(String text) {
    this.text = text;
  }

  public static JobPhase of(Ledger.Phase phase) {
    return valueOf(phase.name());
  }

  Ledger.Phase toLedger() {
    return this == QUEUED ? Ledger.Phase.STARTING : Ledger.Phase.valueOf(name());
  }

  @JsonValue
  public String text() {
    return text;
  }
}
