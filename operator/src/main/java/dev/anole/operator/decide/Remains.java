package dev.anole.operator.decide;

import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.ObservedPod;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What to do with the workers of a job that has ended. A dead one that the failure names is kept as
 * evidence; launchers are kept for their logs.
 *
 * @param released to be deleted
 * @param lost to be deleted without waiting for a node that may never answer
 * @param stillRunning evidence whose sidecars must be stopped, so that it holds no resources
 */
public record Remains(
    List<ObservedPod> released, List<ObservedPod> lost, List<ObservedPod> stillRunning) {

  public static Remains of(MpiJobStatus status, JobPods pods) {
    Remains remains = new Remains(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (ObservedPod pod : pods.workers()) {
      if (pod.terminating()) {
        continue;
      }
      if (!isEvidence(pod, status)) {
        boolean lost =
            status.history().losses().stream().anyMatch(loss -> loss.worker().equals(pod.name()));
        (lost ? remains.lost : remains.released).add(pod);
      } else if (pod.hasRunningContainer() && !pod.isBeingStopped()) {
        remains.stillRunning.add(pod);
      }
    }
    return remains;
  }

  private static boolean isEvidence(ObservedPod pod, MpiJobStatus status) {
    return pod.death().isPresent()
        && status.ledger().outcome().filter(outcome -> !outcome.succeeded()).isPresent()
        && Pattern.compile(Pattern.quote(pod.name()) + "\\b").matcher(status.message()).find();
  }
}
