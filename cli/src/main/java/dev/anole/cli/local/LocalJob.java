package dev.anole.cli.local;

import dev.anole.protocol.plan.JobPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * A job for this machine.
 *
 * @param variables for the ranks, on top of the command's own
 * @param workingDir where workers start; empty for the command's own working directory
 */
public record LocalJob(JobPlan plan, Map<String, String> variables, Optional<Path> workingDir) {
  /** Its user's part, played through the doors as on a cluster. */
  public interface Visitor {
    Visitor NOBODY = new Visitor() {};

    /** Called on a thread of its own, as the job starts. If it throws, the job fails. */
    default void started(Doors doors) throws IOException, InterruptedException {}

    /** Called when the job has ended. If it throws, the store's folder is kept. */
    default void ended(Doors doors) throws IOException, InterruptedException {}
  }

  /**
   * The sockets of the doors. They open a moment after the start, and only a job that needs a store
   * has one.
   */
  public record Doors(Path launcher, Path store) {}

  public static LocalJob of(JobPlan plan) {
    return new LocalJob(plan, Map.of(), Optional.empty());
  }
}
