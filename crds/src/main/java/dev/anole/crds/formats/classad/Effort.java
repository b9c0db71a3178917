package dev.anole.crds.formats.classad;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;

/** Bounds the work that the expressions of one file may cause. */
public final class Effort {
  private static final long MOST_PER_EXPRESSION = 1_000_000;
  private static final long MOST_PER_FILE = 100_000_000;

  private static final int MOST_ITEMS = 200_000;

  private int items;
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

  void keep(Place place) {
    if (++items > MOST_ITEMS) {
      throw new Stop(
          place, "the lists of all jobs may have at most " + MOST_ITEMS + " items together");
    }
  }

  public boolean isUsedUp() {
    return total > MOST_PER_FILE || items > MOST_ITEMS;
  }
}
