package dev.anole.e2e.chaos;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A few jobs, and what befalls them in each of a few rounds. It follows from the seed alone. */
record Schedule(long seed, List<Job> jobs, List<Round> rounds) {
  static final Duration LEASE = Duration.ofSeconds(2);

  private static final int JOBS = 4;

  /** More would mostly wait for the back-off of jobs that restart often. */
  private static final int ROUNDS = 4;

  /** What the ranks do about a planned loss. */
  enum Warning {
    NONE,
    IGNORED,
    HEEDED
  }

  record Job(String name, boolean heals, int workers, int slots, int spares, Warning warning) {}

  /**
   * @param job the index of the job that it is aimed at; empty for the whole cluster
   * @param delay from the start of the round
   * @param awaitsRecovery whether it then waits a while for a job to say that it is recovering
   * @param length of a fault that lasts
   * @param pick chooses among the possible victims
   */
  record Blow(
      Kind kind,
      OptionalInt job,
      Duration delay,
      boolean awaitsRecovery,
      Duration length,
      int pick) {}

  /**
   * The blows of a round overlap. The next round waits until all jobs have recovered.
   *
   * @param finish in the last round: when the jobs are told to finish, amid the blows
   */
  record Round(List<Blow> blows, Optional<Duration> finish) {}

  static Schedule of(long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    List<Job> jobs = IntStream.range(0, JOBS).mapToObj(index -> job(random, index)).toList();
    // No kind comes twice in a schedule, so that a soak meets each of them often.
    List<Kind> clusterKinds = new ArrayList<>(Kind.deck(Kind.Aim.CLUSTER));
    Collections.shuffle(clusterKinds, random);
    List<Round> rounds = new ArrayList<>();
    for (int round = 1; round <= ROUNDS; round++) {
      List<Blow> blows = new ArrayList<>();
      IntStream.range(0, JOBS).forEach(job -> blows.addAll(blowsAt(job, random)));
      if (random.nextInt(4) > 0) {
        blows.add(
            blow(
                clusterKinds.removeLast(),
                OptionalInt.empty(),
                soon(random),
                random.nextBoolean(),
                random));
      }
      rounds.add(new Round(blows, round == ROUNDS ? Optional.of(soon(random)) : Optional.empty()));
    }
    return new Schedule(seed, jobs, rounds);
  }

  private static Job job(RandomGenerator random, int index) {
    boolean heals = index % 2 == 0;
    // A job that leaves when it is warned seldom gets to heal.
    Warning warning =
        random.nextInt(heals ? 8 : 3) == 0
            ? Warning.HEEDED
            : any(List.of(Warning.NONE, Warning.IGNORED), random);
    return new Job(
        (heals ? "spawn" : "restart") + index,
        heals,
        random.nextInt(3, 5),
        random.nextInt(4) == 0 ? 2 : 1,
        random.nextInt(2),
        warning);
  }

  /** One alone, two together, or a second during or soon after the recovery from the first. */
  private static List<Blow> blowsAt(int job, RandomGenerator random) {
    Duration delay = soon(random);
    Blow first = jobBlow(job, delay, false, random);
    return switch (random.nextInt(5)) {
      case 0 -> List.of(first, jobBlow(job, delay, false, random));
      case 1 -> List.of(first, jobBlow(job, delay, true, random));
      case 2 -> List.of(first, jobBlow(job, delay.plus(soon(random)), false, random));
      default -> List.of(first);
    };
  }

  private static Blow jobBlow(
      int job, Duration delay, boolean awaitsRecovery, RandomGenerator random) {
    return blow(
        any(Kind.deck(Kind.Aim.JOB), random), OptionalInt.of(job), delay, awaitsRecovery, random);
  }

  /** Lengths lie on both sides of the lease. */
  private static Blow blow(
      Kind kind, OptionalInt job, Duration delay, boolean awaitsRecovery, RandomGenerator random) {
    return new Blow(
        kind,
        job,
        delay,
        awaitsRecovery,
        between(LEASE.dividedBy(2), LEASE.multipliedBy(4), random),
        random.nextInt(1 << 16));
  }

  /** Recoveries take from a few tenths of a second to a few seconds. */
  private static Duration soon(RandomGenerator random) {
    return between(Duration.ofMillis(50), Duration.ofSeconds(3), random);
  }

  /** Evenly on a logarithmic scale. */
  private static Duration between(Duration least, Duration most, RandomGenerator random) {
    double exponent =
        random.nextDouble(Math.log((double) least.toMillis()), Math.log((double) most.toMillis()));
    return Duration.ofMillis(Math.round(Math.exp(exponent)));
  }

  private static <T> T any(List<T> choices, RandomGenerator random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
