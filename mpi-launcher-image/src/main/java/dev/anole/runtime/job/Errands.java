package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Peer;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.model.ExitStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The coordinator's side of hooks and the script: who runs them, and how they have ended. */
final class Errands {
  private final Context job;
  private final Journal journal;

  /** The latest errand that this coordinator has ordered. */
  private long ordered;

  Errands(Context job) {
    this.job = job;
    journal = job.journal();
  }

  /**
   * The principal if it is still fit, or else the first worker that is. The first worker is waited
   * for, since it will have rank 0.
   */
  Optional<Worker> chooseWorker() {
    boolean closing = journal.progress().stage() == Progress.Stage.CLOSING;
    Optional<Worker> principal = journal.principal().filter(worker -> closing && worker.isReady());
    List<Worker> working = job.roster().working(job.plan().pools().getFirst());
    return principal.or(
        () ->
            working.stream()
                .filter(worker -> !closing || worker.isReady())
                .findFirst()
                .filter(Worker::isReady));
  }

  /** Returns the errand's id. */
  long start(Errand.Kind kind, Worker worker) {
    Errand errand = new Errand(journal.nextNumber(), kind);
    worker.hasWorked = true;
    journal.advance(journal.progress().withPrincipal(worker.number, Optional.of(errand)));
    job.books()
        .note(
            kind.reason("Started"),
            "the " + kind.words() + " runs on " + worker.name,
            List.of(worker.seat("")));
    order(errand, worker);
    return errand.id();
  }

  boolean isLost() {
    return journal.progress().errand().isPresent() && journal.principal().isEmpty();
  }

  /** Empty while the errand runs. */
  Optional<Outcome> outcome() {
    return journal
        .errandState()
        .flatMap(state -> state.exit().map(status -> outcomeOf(status, state.problem())));
  }

  /** The working workers, the principal first. */
  List<Peer> peers() {
    return job.roster().all().stream()
        .filter(worker -> !worker.spare && worker.isStaying())
        .sorted(Comparator.comparing(worker -> worker.number != journal.progress().principal()))
        .map(
            worker ->
                new Peer(
                    worker.name,
                    worker.pool.slots(),
                    worker.situation.map(now -> now.holdings().at())))
        .toList();
  }

  /**
   * Repeats an order that a predecessor may not have got out, and keeps the principal's post
   * filled.
   */
  void settle(boolean noRanks) {
    Progress progress = journal.progress();
    if (progress.errand().isPresent()) {
      journal
          .principal()
          .filter(_ -> ordered != progress.errand().get().id())
          .ifPresent(worker -> order(progress.errand().get(), worker));
    } else if (job.plan().workflow().usesFiles()
        && !noRanks
        && journal.principal().filter(Worker::isStaying).isEmpty()) {
      job.roster().all().stream()
          .filter(worker -> worker.isReady() && worker.hasWorked)
          .findFirst()
          .ifPresent(
              worker -> journal.advance(progress.withPrincipal(worker.number, Optional.empty())));
    }
  }

  private void order(Errand errand, Worker worker) {
    ordered = errand.id();
    int exitCode = journal.progress().outcome().map(Outcome::exitCode).orElse(0);
    worker.order(new Chore.Run(errand, job.books().attempt(), peers(), exitCode));
  }

  private Outcome outcomeOf(ExitStatus status, String problem) {
    Errand.Kind kind = journal.progress().errand().orElseThrow().kind();
    String who = "the " + kind.words() + " on " + journal.principal().orElseThrow();
    if (!problem.isEmpty()) {
      return new Outcome(
          Math.max(status.code(), Outcome.GENERAL_FAILURE),
          kind.reason("Failed"),
          who + " failed: " + problem);
    } else if (status.outOfMemory()) {
      return Outcome.outOfMemory(who + " " + status);
    } else if (status.shellCode() != 0) {
      return new Outcome(status.shellCode(), kind.reason("Failed"), who + " " + status);
    }
    return new Outcome(0, "Completed", "the " + kind.words() + " has finished");
  }
}
