package dev.anole.runtime.job;

import dev.anole.protocol.plan.Warning;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.message.Fact;
import java.util.Optional;

/** The warning that an attempt's ranks get before a planned stop, and what it makes of exits. */
final class Grace {
  private final Context job;
  private long fact;
  private long endsAt;

  private long rememberedUntil;

  /**
   * Whether the ranks may not have been free to act for all of the grace that followed the signal.
   */
  private boolean disturbed;

  private boolean running;
  private boolean interrupted;

  /** If an earlier coordinator has warned the ranks, their grace starts afresh. */
  Grace(Context job) {
    this.job = job;
    job.chronicle().all(Fact.Warned.class).keySet().forEach(this::begin);
    disturbed = true;
    // The exits of these ranks will not be told again, and the warning may be why they ended.
    interrupted = fact != 0 && !job.chronicle().all(Fact.Finished.class).isEmpty();
  }

  /** Warns the ranks, if the job asks for that and their grace is not running already. */
  void warn(String why) {
    Optional<Warning> warning = job.plan().limits().warning();
    if (!running && warning.isPresent()) {
      begin(job.chronicle().replace(fact, new Fact.Warned()));
      disturbed = false;
      String grace = Words.duration(warning.get().grace());
      job.books()
          .warn(
              "Warned",
              why
                  + "; all ranks get "
                  + warning.get().signal()
                  + ", and "
                  + grace
                  + " to act on it");
    }
  }

  private void begin(long number) {
    fact = number;
    endsAt = job.now() + job.plan().limits().grace().toMillis();
    rememberedUntil = endsAt;
    running = true;
  }

  /** Whether ranks may still be acting on the warning. */
  boolean holds() {
    return running && job.now() < endsAt;
  }

  /** What the ranks were warned of has happened, or they have no use for more time. */
  void close() {
    running = false;
  }

  /** A rank has ended or aborted. Returns whether the warning may be why. */
  boolean explainsAnExit() {
    interrupted |= fact != 0;
    return fact != 0;
  }

  void workerLost(Worker worker) {
    disturbed |= !worker.saidFarewell || job.now() < endsAt;
  }

  boolean hasInterrupted() {
    return interrupted;
  }

  /**
   * Ranks that are paused, blocked on a dead peer or busy with a repair act on their warning only
   * afterwards. So their exits are their own only once they have had a whole grace undisturbed.
   */
  void forgetOnceOver(boolean repairing) {
    if (fact == 0 || interrupted) {
      return;
    }
    boolean hindered = repairing || job.roster().anyQuiet();
    disturbed |= hindered && job.now() < endsAt;
    if (running || hindered || job.roster().anyEvicted()) {
      rememberedUntil = job.now() + job.plan().limits().grace().toMillis();
    } else if (job.now() >= (disturbed ? rememberedUntil : endsAt)) {
      job.chronicle().retract(fact);
      fact = 0;
    }
  }
}
