package dev.anole.client.submit;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.Upload;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.Submission;
import dev.anole.crds.JobAnnotations;
import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Submits jobs that may have run before. The earlier ones are left as they are. */
public record Rerun(Jobs jobs, Site site, Progress progress) {
  private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

  /** Under their own names if all are free, and otherwise all under new ones. */
  public List<MpiJob> submit(List<PackedJob> packed) throws InterruptedException {
    if (!isGroupTaken(packed)) {
      try {
        return new Submission(jobs, progress).submit(packed, site);
      } catch (Problem e) {
        if (!e.hasRemedy(Problem.Remedy.CHOOSE_ANOTHER_NAME)) {
          throw e;
        }
      }
    }
    return new Submission(jobs, progress).submit(Renaming.of(packed), site);
  }

  /**
   * Runs a job of the cluster again, under a new name.
   *
   * @param upload its sandbox, if that is not in the job itself
   */
  public MpiJob again(MpiJob job, Optional<Upload> upload) throws InterruptedException {
    List<PackedJob> copy = List.of(new PackedJob(copyOf(job), upload, List.of()));
    return new Submission(jobs, progress).submit(Renaming.of(copy), site).getFirst();
  }

  /** What its user asked for, without what has been done to it since. */
  static MpiJob copyOf(MpiJob job) {
    List<String> spent = new ArrayList<>(List.of("cancel", "suspend"));
    if (new JobState(job).epoch() > 0) {
      spent.add("after"); // They have succeeded, and may be gone by now.
    }
    MpiJob copy = Specs.without(job, spent);
    copy.setMetadata(
        new ObjectMetaBuilder()
            .withName(job.getMetadata().getName())
            .withLabels(job.getMetadata().getLabels())
            .removeFromLabels(JobLabels.GROUP)
            .withAnnotations(job.getMetadata().getAnnotations())
            .removeFromAnnotations(JobAnnotations.FETCHED)
            .removeFromAnnotations(JobAnnotations.OPEN_STORE)
            .removeFromAnnotations(LAST_APPLIED)
            .build());
    return copy;
  }

  /** Two runs of a sweep with other parameters have no job's name in common, only the group's. */
  private boolean isGroupTaken(List<PackedJob> packed) {
    return packed.size() > 1
        && packed.stream()
            .map(job -> new JobState(job.job()))
            .filter(job -> !job.groupOrName().equals(job.name()))
            .map(JobState::groupOrName)
            .distinct()
            .anyMatch(group -> !jobs.group(group).isEmpty());
  }
}
