package dev.anole.runtime.job;

import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.message.Tidings;
import java.util.Optional;

/** Keeps the job's {@link Progress}, of which every agent has a copy. */
final class Journal {
  private final Roster roster;
  private Progress progress;
  private long version;

  Journal(int epoch, Workflow workflow, Roster roster) {
    this.roster = roster;
    progress = Progress.opening(workflow);
    version = Chronicle.firstNumberOf(epoch);
  }

  Progress progress() {
    return progress;
  }

  /** A number that no coordinator of this job has used. */
  long nextNumber() {
    return ++version;
  }

  void advance(Progress next) {
    progress = next.withVersion(nextNumber());
    roster.all().forEach(this::inform);
  }

  void inform(Worker worker) {
    if (worker.hasAgent() && progress.version() > 0) {
      worker.order(new Chore.Advance(progress));
    }
  }

  void recall(Progress copy) {
    if (copy.version() > progress.version()) {
      progress = copy;
    }
  }

  /** Empty if it is gone, or there is none. */
  Optional<Worker> principal() {
    return Optional.ofNullable(roster.find(progress.principal()))
        .filter(worker -> worker.standing != Worker.Standing.ORDERED);
  }

  /** What the principal has said of the current errand. */
  Optional<Errand.State> errandState() {
    return principal()
        .flatMap(worker -> worker.situation)
        .flatMap(Tidings.Situation::errand)
        .filter(state -> progress.errand().filter(errand -> errand.id() == state.id()).isPresent());
  }

  boolean runsErrand(Worker worker) {
    return progress.errand().isPresent() && progress.principal() == worker.number;
  }
}
