package dev.anole.client.watch;

import dev.anole.client.job.JobState;
import dev.anole.client.job.WorkerView;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.door.Layout;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A job with what is known of its workers.
 *
 * @param pods its workers' pods
 * @param layout only of a running job whose ranks are asked for, and whose launcher answers
 * @param whyNoLayout a sentence if it is asked for and cannot be had; otherwise empty
 */
public record WatchedJob(MpiJob job, List<Pod> pods, Optional<Layout> layout, String whyNoLayout) {
  public String uid() {
    return job.getMetadata().getUid();
  }

  public List<WorkerView> workers() {
    return WorkerView.of(new JobState(job), pods, layout);
  }

  /** Every change comes as a new object, so this need not compare whole resources. */
  @SuppressWarnings("ReferenceEquality")
  boolean isSameAs(WatchedJob other) {
    return job == other.job
        && pods.size() == other.pods.size()
        && IntStream.range(0, pods.size()).allMatch(i -> pods.get(i) == other.pods.get(i))
        && layout.equals(other.layout)
        && whyNoLayout.equals(other.whyNoLayout);
  }
}
