package dev.anole.client.files;

import dev.anole.crds.MpiJob;
import java.util.List;
import java.util.Optional;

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

  public PackedJob with(MpiJob changed) {
    return new PackedJob(changed, upload, warnings);
  }
}
