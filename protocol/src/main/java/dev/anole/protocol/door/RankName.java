package dev.anole.protocol.door;

import java.util.List;
import java.util.StringJoiner;

/**
 * A process, as users name it.
 *
 * @param spawn 0 for the first {@code MPI_COMM_WORLD}, or the number of its spawn within the step
 * @param rank its rank in that world
 * @param standsFor its rank in the first world; for a spawn that has exactly filled the places of
 *     lost ranks, the one that it follows in order; otherwise {@link #NOBODY}
 */
public record RankName(int spawn, int rank, int standsFor) {
  public static final int NOBODY = -1;

  /** The author of what hooks and the job's script print. */
  public static final RankName SCRIPT = new RankName(0, -1, NOBODY);

  /** The author of the lines that start with "anole:". */
  public static final RankName ANOLE = new RankName(0, -2, NOBODY);

  /** The rank that users know it by, such as "3"; or "2.0" for rank 0 of spawn 2. */
  public String label() {
    if (rank < 0) {
      return equals(SCRIPT) ? "script" : "anole";
    }
    return standsFor == NOBODY ? spawn + "." + rank : Integer.toString(standsFor);
  }

  /** Puts "rank" or "ranks" before labels such as "3" or "0-3,7". */
  public static String heading(String labels) {
    return (labels.matches("[0-9.]+( .*)?") ? "rank " : "ranks ") + labels;
  }

  /** Writes ascending numbers as in "0-3,7". */
  public static String ranges(List<Integer> numbers) {
    StringJoiner text = new StringJoiner(",");
    for (int first = 0, last = 0; first < numbers.size(); first = ++last) {
      while (last + 1 < numbers.size() && numbers.get(last + 1) == numbers.get(last) + 1) {
        last++;
      }
      text.add(
          first == last
              ? numbers.get(first).toString()
              : numbers.get(first) + "-" + numbers.get(last));
    }
    return text.toString();
  }
}
