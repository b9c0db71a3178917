package dev.anole.client.job;

import static java.util.stream.Collectors.toSet;

import dev.anole.client.Backoff;
import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import dev.anole.crds.MpiJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stays with jobs for as long as it takes. After an outage or a refusal it connects anew, so that
 * renewed credentials count.
 *
 * @param trouble hears why it has to try again, and nothing when the cluster answers again
 */
public record Vigil(Target target, Consumer<Optional<Problem>> trouble) {
  private static final Set<Problem.Kind> MAY_PASS =
      Set.of(
          Problem.Kind.UNREACHABLE,
          Problem.Kind.NOT_LOGGED_IN,
          Problem.Kind.FORBIDDEN,
          Problem.Kind.NOT_SET_UP);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  /** A login plug-in may open a browser each time that it runs. */
  private static final Duration SHORTEST_PAUSE_OF_PLUGIN = Duration.ofSeconds(15);

  private static final Duration LONGEST_PAUSE_OF_PLUGIN = Duration.ofMinutes(5);

  /** Of more jobs, one list is cheaper than a request for each. */
  private static final int FEW = 4;

  /** It is begun again after each failure that may pass. */
  public interface Errand<T extends @Nullable Object> {
    T run(Jobs jobs) throws InterruptedException;
  }

  /** Hears of jobs. */
  public interface Listener {
    /** Called again and again, changed or not; the last time when it has ended. */
    void seen(JobState state);

    void deleted(MpiJob job);
  }

  public <T extends @Nullable Object> T insist(Errand<T> errand) throws InterruptedException {
    Backoff requests = new Backoff(SHORTEST_PAUSE, LONGEST_PAUSE);
    Backoff logins = new Backoff(SHORTEST_PAUSE_OF_PLUGIN, LONGEST_PAUSE_OF_PLUGIN);
    while (true) {
      boolean hasPlugin = Cluster.hasLoginPlugin(target);
      try (Cluster cluster = Cluster.connect(target)) {
        do {
          try {
            return errand.run(new Jobs(cluster));
          } catch (Problem e) {
            // A login is kept through any trouble that another would not mend.
            if (!hasPlugin || e.kind() == Problem.Kind.NOT_LOGGED_IN) {
              throw e;
            }
            outwait(e, requests);
          }
        } while (cluster.isAsConfigured());
      } catch (Problem e) {
        outwait(e, hasPlugin ? logins : requests);
      }
    }
  }

  /** Returns at once when the kubeconfig changes, as by a login. */
  private void outwait(Problem problem, Backoff backoff) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    } else if (!MAY_PASS.contains(problem.kind())) {
      throw problem;
    }
    String stamp = Cluster.stamp(target);
    trouble.accept(Optional.of(problem));
    Duration pause = backoff.next();
    for (Patience waited = new Patience(); !waited.hasLasted(pause); waited.pause()) {
      if (!stamp.equals(Cluster.stamp(target))) {
        return;
      }
    }
  }

  /** Returns when each has ended or is deleted. It looks less often the longer nothing changes. */
  public void await(List<MpiJob> all, Listener listener) throws InterruptedException {
    List<MpiJob> open = new ArrayList<>(all);
    var unused =
        insist(
            jobs -> {
              Patience unchanged = new Patience();
              while (true) {
                if (look(jobs, open, listener)) {
                  unchanged.restart();
                }
                if (open.isEmpty()) {
                  return all;
                } else if (open.size() > FEW) {
                  Thread.sleep(Duration.ofSeconds(1).plusMillis(5L * open.size()));
                }
                unchanged.pause();
              }
            });
  }

  /** The namespace may have very many other jobs. */
  private static List<MpiJob> among(Jobs jobs, List<MpiJob> several) {
    List<String> groups =
        several.stream().map(job -> new JobState(job).groupOrName()).distinct().toList();
    List<MpiJob> group = groups.size() == 1 ? jobs.group(groups.getFirst()) : List.of();
    Set<String> uids = group.stream().map(job -> job.getMetadata().getUid()).collect(toSet());
    // One that is missing from its group may only have lost its label.
    return several.stream().allMatch(job -> uids.contains(job.getMetadata().getUid()))
        ? group
        : jobs.list();
  }

  /** Brings {@code open} up to date, and returns whether any of them has changed. */
  private boolean look(Jobs jobs, List<MpiJob> open, Listener listener) {
    List<MpiJob> found =
        open.size() > FEW
            ? among(jobs, open)
            : open.stream()
                .flatMap(job -> jobs.find(job.getMetadata().getName()).stream())
                .toList();
    trouble.accept(Optional.empty());
    Map<String, MpiJob> byUid = new HashMap<>();
    found.forEach(job -> byUid.put(job.getMetadata().getUid(), job));
    boolean changed = false;
    for (var each = open.listIterator(); each.hasNext(); ) {
      MpiJob before = each.next();
      MpiJob now = byUid.get(before.getMetadata().getUid());
      if (now == null) {
        each.remove();
        listener.deleted(before);
        continue;
      }
      JobState state = new JobState(now);
      changed |= state.phase() != new JobState(before).phase();
      each.set(now);
      if (state.hasEnded()) {
        each.remove();
      }
      listener.seen(state);
    }
    return changed;
  }
}
