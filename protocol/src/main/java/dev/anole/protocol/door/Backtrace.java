package dev.anole.protocol.door;

import java.util.List;

/**
 * Where a rank's main thread stands.
 *
 * @param frames innermost first
 * @param problem why there are no frames, or empty
 */
public record Backtrace(RankName rank, String worker, List<Frame> frames, String problem) {
  /**
   * One call. What is not known is empty, or 0.
   *
   * @param file the source file, as the compiler was given it
   * @param library the path of the program or shared library that holds the code
   */
  public record Frame(String function, String file, int line, String library) {}
}
