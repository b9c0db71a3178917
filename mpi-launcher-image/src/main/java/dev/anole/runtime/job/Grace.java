package dev.anole.runtime.job;

import dev.anole.protocol.plan.Warning;
import dev.anole.runtime.message.Fact;
import java.util.Optional;

/** The warning that an attempt's ranks get before a planned stop, and what it makes of exits. */
final class Grace {
  private final Context job;
  private long fact;
  private long endsAt;

  /** Later than {@link #endsAt} by the part of the grace that went on repairs. */
  private long rememberedUntil;

  private long lastLook;
  private boolean running;
  private boolean interrupted;

  /** If an earlier coordinator has warned the ranks, their grace starts afresh. */
  Grace(Context job) {
    this.job = job;
    job.chronicle().all(Fact.Warned.class).keySet().forEach(this::begin);
  }

  /** Warns the ranks, if the job asks for that and their grace is not running already. */
  void warn(String why) {
    Optional<Warning> warning = job.plan().limits().warning();
    if (!running && warning.isPresent()) {
      begin(job.chronicle().replace(fact, new Fact.Warned()));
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
    lastLook = job.now();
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

  boolean hasInterrupted() {
    return interrupted;
  }

  /** Ranks that are busy with a repair may act on their warning only afterwards. */
  void tick(boolean repairing) {
    if (repairing && lastLook < rememberedUntil) {
      rememberedUntil += job.now() - lastLook;
    }
    lastLook = job.now();
  }

  /** The program computes on as if nothing had happened, so its later exits are its own. */
  void forgetOnceOver() {
    if (fact != 0 && !running && !interrupted && job.now() >= rememberedUntil) {
      job.chronicle().retract(fact);
      fact = 0;
    }
  }
}
