package dev.anole.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

/** The example that hangs. */
public final class Deadlock {
  public static final String SOURCE = "examples/deadlock/deadlock.c";

  private Deadlock() {}

  /** For four ranks. The optimiser inlines both functions. */
  public static void assertShownIn(String report) {
    assertThat(report)
        .containsSubsequence(
            "rank 0: in MPI_Recv at " + placeOf("MPI_Recv("),
            "collect at " + placeOf("MPI_Recv("),
            "main at " + placeOf("collect(size"),
            "ranks 1-3: in MPI_Barrier at " + placeOf("MPI_Barrier("),
            "main at " + placeOf("work(rank)"));
  }

  private static String placeOf(String code) {
    long before = Repository.read(SOURCE).lines().takeWhile(line -> !line.contains(code)).count();
    return "deadlock.c:" + (before + 1);
  }
}
