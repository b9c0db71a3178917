package dev.anole.client.files;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.crds.MpiJob;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A job that is ready to be created.
 *
 * @param upload the files that its store will wait for, if they are not in the job itself
 * @param warnings sentences about files that may not work as their owner expects
 */
public record PackedJob(MpiJob job, Optional<Upload> upload, List<String> warnings) {
  public String name() {
    return job.getMetadata().getName();
  }

  /** The names of the jobs that must succeed first. */
  public List<String> after() {
    return requireNonNullElse(job.getSpec().after(), List.of());
  }

  /** Without a cluster, a job can wait only for an earlier one of its file. */
  public static void requireAllAwaited(List<PackedJob> jobs) {
    Set<String> earlier = new HashSet<>();
    for (PackedJob job : jobs) {
      for (String awaited : job.after()) {
        if (!earlier.contains(awaited)) {
          throw Problem.badInput(
              job.name() + " waits for " + awaited + ", which is not in the file");
        }
      }
      earlier.add(job.name());
    }
  }

  public PackedJob with(MpiJob changed) {
    return new PackedJob(changed, upload, warnings);
  }
}
