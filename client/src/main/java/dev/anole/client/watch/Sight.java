package dev.anole.client.watch;

import dev.anole.client.Problem;
import dev.anole.client.connection.Target;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a {@link JobWatch} has to show. Each takes the place of the one before. */
public sealed interface Sight {

  /**
   * All jobs of a namespace, oldest first. One that has not changed is the same object as before.
   *
   * @param place from {@code Cluster.target}
   */
  record Seen(Target place, List<WatchedJob> jobs) implements Sight {}

  /**
   * The watch goes on trying.
   *
   * @param heardAt when the jobs last seen were still current; empty if this watch has seen none
   */
  record Lost(Problem problem, Optional<Instant> heardAt) implements Sight {}
}
