package dev.anole.runtime.message;

/**
 * What a job's folder holds. A <i>bundle</i> is a named tree of files that never changes.
 *
 * @param round grows when the folders must be emptied first, as for a second run of the script
 */
public record Stock(String bundle, int round) {
  /** The bundle that is the sandbox. */
  public static final String INPUT = "input";

  private static final String PREPARED = "prepared-";
  private static final String STEP = "step-";

  public static String preparedBy(long errand) {
    return PREPARED + errand;
  }

  public static boolean isPrepared(String bundle) {
    return bundle.startsWith(PREPARED);
  }

  public static String forStep(long errand, int step) {
    return STEP + errand + "-" + step;
  }

  public static boolean isForStep(String bundle) {
    return bundle.startsWith(STEP);
  }
}
