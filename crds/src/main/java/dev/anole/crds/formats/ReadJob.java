package dev.anole.crds.formats;

import dev.anole.crds.MpiJob;
import java.util.List;

/**
 * One job of a file.
 *
 * @param job its sandbox has only the files whose content the job file gives
 * @param files the rest of its sandbox
 * @param place where the file describes it
 * @param matches what meets the Requirements of a JDL job, best first; none for other jobs
 */
public record ReadJob(MpiJob job, List<LocalFile> files, Place place, List<Match> matches) {
  public ReadJob(MpiJob job, List<LocalFile> files, Place place) {
    this(job, files, place, List.of());
  }

  public String name() {
    return job.getMetadata().getName();
  }
}
