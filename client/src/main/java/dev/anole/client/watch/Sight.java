package dev.anole.client.watch;

import dev.anole.client.Problem;
import dev.anole.client.connection.Target;
import java.util.List;

/** What a {@link JobWatch} has to show. Each takes the place of the one before. */
public sealed interface Sight {

  /**
   * All jobs of a namespace, oldest first. One that has not changed is the same object as before.
   *
   * @param place from {@code Cluster.target}
   */
  record Seen(Target place, List<WatchedJob> jobs) implements Sight {}

  /** The watch goes on trying. */
  record Lost(Problem problem) implements Sight {}
}
