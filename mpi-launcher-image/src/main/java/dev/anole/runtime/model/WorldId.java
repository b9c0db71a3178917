package dev.anole.runtime.model;

import java.util.regex.Pattern;

/**
 * Names one {@code MPI_COMM_WORLD}: a step's first, which has number 1, or that of a spawn.
 *
 * @param attempt counts from 1, and grows with each restart
 * @param step counts from 1 within its attempt
 */
public record WorldId(int attempt, int step, int number) {
  /** Matches what {@link #namespace} writes. */
  public static final String NAMESPACE_PATTERN = "anole-\\d{1,9}-\\d{1,9}-\\d{1,4}@\\d{1,5}";

  /** Open MPI takes the number after '@' as 16 bits of its job id, and hashes the rest. */
  private static final int JOB_NUMBERS = 1 << 16;

  private static final Pattern NAMESPACE = Pattern.compile(NAMESPACE_PATTERN);

  /** The name under which MPI libraries know this world. */
  public String namespace() {
    return "anole-"
        + attempt
        + "-"
        + step
        + "-"
        + number / JOB_NUMBERS
        + "@"
        + number % JOB_NUMBERS;
  }

  public static WorldId ofNamespace(String namespace) {
    if (!NAMESPACE.matcher(namespace).matches()) {
      throw new IllegalArgumentException("not a world of this job: " + namespace);
    }
    String[] parts = namespace.replace('@', '-').split("-", -1);
    return new WorldId(
        Integer.parseInt(parts[1]),
        Integer.parseInt(parts[2]),
        Integer.parseInt(parts[3]) * JOB_NUMBERS + Integer.parseInt(parts[4]));
  }

  public boolean isFirst() {
    return number == 1;
  }
}
