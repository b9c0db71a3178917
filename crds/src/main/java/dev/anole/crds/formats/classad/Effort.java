package dev.anole.crds.formats.classad;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;

/** Bounds the work that the expressions of one file may cause. */
public final class Effort {
  private static final long MOST_PER_EXPRESSION = 1_000_000;
  private static final long MOST_PER_FILE = 100_000_000;

  private static final int MOST_KEPT = 16 << 20;

  private long kept;
  private long total;
  private long ofExpression;

  void beginExpression() {
    ofExpression = 0;
  }

  /** A step is an operation, or a character that is made or compared. */
  void spend(long steps, Place place) {
    total += steps;
    ofExpression += steps;
    if (ofExpression > MOST_PER_EXPRESSION) {
      throw new Stop(place, "this takes more than a million steps to evaluate");
    } else if (isUsedUp()) {
      throw new Stop(place, "the file's expressions take more than 100 million steps in all");
    }
  }

  /** Accounts for characters that go into a job. */
  public void keep(long characters, Place place) {
    kept += characters;
    if (kept > MOST_KEPT) {
      throw new Stop(place, "written out one by one, the file's jobs would be larger than 16 MiB");
    }
  }

  public boolean isUsedUp() {
    return total > MOST_PER_FILE || kept > MOST_KEPT;
  }
}
