package dev.anole.crds.formats;

import java.util.List;

/**
 * What a job file holds.
 *
 * @param jobs none if there is an error; each comes after those that it waits for
 */
public record Reading(List<ReadJob> jobs, List<Diagnostic> diagnostics) {
  public boolean valid() {
    return diagnostics.stream().noneMatch(each -> each.severity() == Diagnostic.Severity.ERROR);
  }
}
