package dev.anole.protocol.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How long a job waits, and when it gives up.
 *
 * @param workerLease the silence after which a worker is lost
 * @param spawnTimeout how long a spawn waits for new workers
 * @param recoveryTimeout how long a program has to finish a repair that a second loss has hit
 * @param failureLimit how many failures in a row the job recovers from
 * @param restartOn the program's own exit codes that call for a restart; 128 + N stands for signal
 *     N
 * @param warning what ranks get before a planned stop
 */
public record Limits(
    Duration workerLease,
    Duration spawnTimeout,
    Duration recoveryTimeout,
    int failureLimit,
    List<Integer> restartOn,
    Optional<Warning> warning) {

  public static final Duration SHORTEST_LEASE = Duration.ofSeconds(1);

  /** Open MPI's ranks give up on a spawn by themselves after ten minutes. */
  public static final Limits DEFAULT =
      new Limits(
          Duration.ofSeconds(10),
          Duration.ofMinutes(5),
          Duration.ofSeconds(60),
          10,
          List.of(),
          Optional.empty());

  /** Running for this long without a failure starts the count toward the limit afresh. */
  public static final Duration HEALTHY_RUN = Duration.ofMinutes(10);

  public Limits {
    Require.that(workerLease.compareTo(SHORTEST_LEASE) >= 0, "workerLease must be at least 1s");
    Require.that(spawnTimeout.isPositive(), "spawnTimeout must be longer than 0s");
    Require.that(recoveryTimeout.isPositive(), "recoveryTimeout must be longer than 0s");
    Require.that(failureLimit >= 0, "failureLimit must not be negative");
    restartOn = List.copyOf(restartOn);
    restartOn.forEach(code -> Require.between("an exit code in restartOn", code, 1, 255));
  }

  /** Whether this exit of the program calls for a restart instead of the job's failure. */
  public boolean retries(int exitCode) {
    return restartOn.contains(exitCode);
  }

  /** How long ranks may run on after a planned stop has begun. */
  public Duration grace() {
    return warning.map(Warning::grace).orElse(Duration.ZERO);
  }
}
