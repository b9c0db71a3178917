package dev.anole.simulation;

import java.util.List;

/** A job and the manners of its program, drawn by chance. */
record Scenario(
    String spec, int steps, Healer healer, boolean grows, boolean stopsWhenWarned, int errors) {
  /** The program's own error, which ends its first {@code errors} attempts. */
  static final int ERROR = 3;

  /** What a program does under {@code Spawn} when it hears of a loss. */
  enum Healer {
    SPAWNS,
    /** As Open MPI may, when a second loss hits its repair. */
    SPAWNS_BUT_HANGS,
    SHRINKS,
    ABORTS
  }

  static Scenario draw(Clock dice) {
    int workers = dice.between(1, 4);
    String spec =
        "{\"image\": \"i\", \"runtime\": \"FromImage\", \"command\": [\"p\"], \"failureLimit\": 50, \"workers\": %d, \"maxWorkers\": %d, \"spares\": %d, \"recovery\": \"%s\", \"workerLease\": \"%ds\"%s%s}"
            .formatted(
                workers,
                workers + dice.between(0, 2),
                dice.between(0, 2),
                dice.pick(List.of("Spawn", "Spawn", "Spawn", "Restart", "Restart", "None")),
                dice.pick(List.of(1, 3, 10, 10, 10)),
                dice.chance(30) ? ", \"warning\": {\"grace\": \"5s\"}" : "",
                dice.chance(50) ? ", \"restartOn\": [" + ERROR + "]" : "");
    return new Scenario(
        spec,
        dice.between(4, 16),
        dice.chance(50) ? Healer.SPAWNS : dice.pick(List.of(Healer.values())),
        dice.chance(40),
        dice.chance(60),
        dice.chance(10) ? dice.between(1, 2) : 0);
  }
}
