package dev.anole.e2e.bench;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Transcript;
import java.time.Instant;

/** heat under Anole, with more steps than any sample takes. */
record HeatJob(Policy policy, int workers, int slots, int spares) {
  static final String COMMAND = "heat --steps 1000000 --size 128 --pace 10";

  /** The recovery policies that outlive a loss. */
  enum Policy {
    SPAWN("Spawn"),
    RESTART("Restart");

    final String word;

    Policy(String word) {
      this.word = word;
    }
  }

  String spec() {
    return "%s, workers: %d, slotsPerWorker: %d, spares: %d, recovery: %s, command: ['%s']"
        .formatted(
            ClusterJob.PROGRAMS, workers, slots, spares, policy.word, COMMAND.replace(" ", "', '"));
  }

  /** From the job's first loss until all its ranks have finished a step again. */
  double millisToRecover(Instant loss, Transcript log) {
    int ranks = workers * slots;
    return policy == Policy.SPAWN
        ? Figures.millisToLast(loss, log, Heat.computing(1), ranks)
        : Figures.millisToLast(loss, log, Heat.computing(0), 2 * ranks);
  }

  /** By step 500 the pods' starts are long over, a spare's too. */
  static Transcript letSettle(Transcript log) {
    log.awaitMatch("heat: step 500 ");
    return log;
  }
}
