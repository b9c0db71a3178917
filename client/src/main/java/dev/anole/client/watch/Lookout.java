package dev.anole.client.watch;

import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Mirror;
import dev.anole.client.job.Doors;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * One connection's view of a namespace: its jobs, their pods and some jobs' ranks. For one thread.
 */
final class Lookout implements AutoCloseable {
  private final Cluster cluster;
  private final Executor owner;
  private final Mirror<MpiJob> jobs;
  private final Mirror<Pod> pods;
  private final Map<String, LayoutFollower> followers = new HashMap<>();
  private Map<String, WatchedJob> latest = Map.of();
  private List<String> detailed = List.of();
  private boolean ranksChanged;

  Lookout(Cluster cluster, Executor owner) {
    this.cluster = cluster;
    this.owner = owner;
    jobs = new Mirror<>(cluster, MpiJob.class, api -> api.resources(MpiJob.class), owner);
    pods = new Mirror<>(cluster, Pod.class, api -> api.pods().withLabel(JobLabels.NUMBER), owner);
  }

  /** Empty if nothing has changed. */
  Optional<Sight> look(List<String> wantedInDetail) {
    jobs.tend();
    pods.tend();
    boolean jobsChanged = jobs.takeChange();
    boolean podsChanged = pods.takeChange();
    if (!jobsChanged && !podsChanged && !ranksChanged && wantedInDetail.equals(detailed)) {
      return Optional.empty();
    }
    ranksChanged = false;
    detailed = wantedInDetail;
    follow();
    latest = join();
    return Optional.of(new Sight.Seen(cluster.target(), List.copyOf(latest.values())));
  }

  Instant heardAt() {
    return Collections.min(List.of(jobs.heardAt(), pods.heardAt()));
  }

  private void follow() {
    Map<String, LayoutFollower> earlier = new HashMap<>(followers);
    followers.clear();
    for (String uid : detailed) {
      JobState state = jobs.find(uid).map(JobState::new).filter(JobState::isActive).orElse(null);
      if (state != null && followers.size() < JobWatch.MOST_IN_DETAIL) {
        LayoutFollower known = earlier.get(uid);
        followers.put(
            uid, known != null && known.epoch() == state.epoch() ? known : follower(state));
      }
    }
    earlier.values().removeAll(followers.values());
    earlier.values().forEach(LayoutFollower::close);
  }

  private LayoutFollower follower(JobState state) {
    return new LayoutFollower(
            new Doors(new Jobs(cluster), state.job()),
            state.epoch(),
            () -> owner.execute(() -> ranksChanged = true))
        .start();
  }

  private Map<String, WatchedJob> join() {
    Map<String, List<Pod>> podsByOwner = new HashMap<>();
    for (Pod pod : pods.items()) {
      pod.getMetadata()
          .getOwnerReferences()
          .forEach(
              reference ->
                  podsByOwner
                      .computeIfAbsent(reference.getUid(), unused -> new ArrayList<>())
                      .add(pod));
    }
    Map<String, WatchedJob> joined = new LinkedHashMap<>();
    for (MpiJob job : jobs.items().stream().sorted(Jobs.OLDEST_FIRST).toList()) {
      String uid = job.getMetadata().getUid();
      LayoutFollower.Answer ranks = ranksOf(job);
      WatchedJob now =
          new WatchedJob(
              job, podsByOwner.getOrDefault(uid, List.of()), ranks.layout(), ranks.trouble());
      WatchedJob before = latest.get(uid);
      joined.put(uid, before != null && before.isSameAs(now) ? before : now);
    }
    return joined;
  }

  private LayoutFollower.Answer ranksOf(MpiJob job) {
    String uid = job.getMetadata().getUid();
    LayoutFollower follower = followers.get(uid);
    if (follower != null) {
      return follower.answer();
    }
    return new JobState(job).isActive() && detailed.contains(uid)
        ? new LayoutFollower.Answer(
            Optional.empty(), "they are followed for " + JobWatch.MOST_IN_DETAIL + " jobs at most")
        : LayoutFollower.Answer.NONE;
  }

  @Override
  public void close() {
    followers.values().forEach(LayoutFollower::close);
    jobs.close();
    pods.close();
  }
}
