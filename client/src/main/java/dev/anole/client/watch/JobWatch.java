package dev.anole.client.watch;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Follows the jobs of a namespace until it is closed. Whatever goes wrong is reported and tried
 * again, with the kubeconfig read anew. No method waits.
 */
public final class JobWatch implements AutoCloseable {
  /** Each job whose ranks are followed takes a connection, and a process in its launcher's pod. */
  public static final int MOST_IN_DETAIL = 16;

  /** Changes that come within this time are shown together. */
  private static final Duration GATHER = Duration.ofMillis(40);

  private static final Duration LOOK_AROUND = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  /** A login plug-in may open a browser each time that it runs. */
  private static final Duration FIRST_PAUSE_OF_PLUGIN = Duration.ofSeconds(15);

  private static final Duration LONGEST_PAUSE_OF_PLUGIN = Duration.ofMinutes(5);

  private final Target target;
  private final Consumer<Sight> listener;
  private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
  private final Thread thread;
  private volatile List<String> detailed = List.of();
  private volatile boolean closed;
  private int failures;
  private String stamp = "";
  private Optional<Instant> heardAt = Optional.empty();

  private JobWatch(Target target, Consumer<Sight> listener) {
    this.target = target;
    this.listener = listener;
    thread = Thread.ofPlatform().daemon().name("anole-watch").unstarted(this::run);
  }

  /** The listener is called on the watch's own thread. */
  public static JobWatch start(Target target, Consumer<Sight> listener) {
    JobWatch watch = new JobWatch(target, listener);
    watch.thread.start();
    return watch;
  }

  /** Names, by UID, the jobs whose ranks are wanted, the most wanted first. */
  public void detail(List<String> uids) {
    detailed = List.copyOf(uids);
    inbox.add(() -> {});
  }

  private void run() {
    try {
      while (!closed) {
        stamp = Cluster.stamp(target);
        boolean hasPlugin = Cluster.hasLoginPlugin(target);
        try (Cluster cluster = Cluster.connect(target)) {
          if (hasPlugin) {
            stamp = Cluster.stamp(target); // A plug-in may write the kubeconfig itself.
            stayLoggedIn(cluster);
          } else {
            watch(cluster);
          }
        } catch (RuntimeException | LinkageError e) {
          lose(
              e instanceof Problem known
                  ? known
                  : new Problem(Problem.Kind.FAILED, "the jobs cannot be watched: " + e, e));
          pause(
              hasPlugin ? FIRST_PAUSE_OF_PLUGIN : LOOK_AROUND,
              hasPlugin ? LONGEST_PAUSE_OF_PLUGIN : LONGEST_PAUSE);
        }
      }
    } catch (InterruptedException byClose) {
      // The connection has been closed on the way here.
    }
  }

  /** Gets over any trouble that another login would not mend. */
  private void stayLoggedIn(Cluster cluster) throws InterruptedException {
    while (isCurrent()) {
      try {
        watch(cluster);
      } catch (Problem e) {
        if (e.kind() == Problem.Kind.NOT_LOGGED_IN) {
          throw e;
        }
        lose(e);
        pause(LOOK_AROUND, LONGEST_PAUSE);
      }
    }
  }

  /** Returns when the kubeconfig has changed, as by a login or a switch of context. */
  private void watch(Cluster cluster) throws InterruptedException {
    inbox.clear();
    try (Lookout lookout = new Lookout(cluster, inbox::add)) {
      while (isCurrent()) {
        lookout.look(detailed).ifPresent(this::tell);
        failures = 0;
        heardAt = Optional.of(lookout.heardAt());
        Runnable news = inbox.poll(LOOK_AROUND.toMillis(), TimeUnit.MILLISECONDS);
        if (news != null) {
          Thread.sleep(GATHER);
          List<Runnable> all = new ArrayList<>(List.of(news));
          inbox.drainTo(all);
          all.forEach(Runnable::run);
        }
      }
    }
  }

  private void lose(Problem problem) {
    tell(new Sight.Lost(problem, heardAt));
  }

  private void pause(Duration first, Duration longest) throws InterruptedException {
    Duration pause =
        Collections.min(List.of(longest, first.multipliedBy(1L << Math.min(failures++, 10))));
    for (Patience waited = new Patience(); !waited.hasLasted(pause) && isCurrent(); ) {
      waited.pause();
    }
  }

  private boolean isCurrent() {
    return !closed && stamp.equals(Cluster.stamp(target));
  }

  private void tell(Sight sight) {
    if (!closed) {
      listener.accept(sight);
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
  }
}
