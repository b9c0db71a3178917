package dev.anole.client.watch;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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

  /** A login plug-in may open a browser each time. */
  private static final Duration LONGEST_PAUSE_WITH_PLUGIN = Duration.ofSeconds(60);

  private final Target target;
  private final Consumer<Sight> listener;
  private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
  private final Thread thread;
  private volatile List<String> detailed = List.of();
  private volatile boolean closed;
  private int failures;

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
        String stamp = Cluster.stamp(target);
        try (Cluster cluster = Cluster.connect(target);
            Lookout lookout = new Lookout(cluster, inbox::add)) {
          watch(lookout, stamp);
        } catch (RuntimeException e) {
          tell(
              new Sight.Lost(
                  e instanceof Problem known
                      ? known
                      : new Problem(Problem.Kind.FAILED, "the jobs cannot be watched: " + e, e)));
          pause(stamp);
        }
        inbox.clear();
      }
    } catch (InterruptedException byClose) {
      // The connection has been closed on the way here.
    }
  }

  /** Returns when the kubeconfig has changed, as by a login or a switch of context. */
  private void watch(Lookout lookout, String stamp) throws InterruptedException {
    while (isCurrent(stamp)) {
      lookout.look(detailed).ifPresent(this::tell);
      failures = 0;
      Runnable news = inbox.poll(LOOK_AROUND.toMillis(), TimeUnit.MILLISECONDS);
      if (news != null) {
        Thread.sleep(GATHER);
        List<Runnable> all = new ArrayList<>(List.of(news));
        inbox.drainTo(all);
        all.forEach(Runnable::run);
      }
    }
  }

  private void pause(String stamp) throws InterruptedException {
    Duration longest = Cluster.hasLoginPlugin(target) ? LONGEST_PAUSE_WITH_PLUGIN : LONGEST_PAUSE;
    Duration pause =
        Collections.min(List.of(longest, LOOK_AROUND.multipliedBy(1L << Math.min(failures++, 10))));
    for (Patience waited = new Patience(); !waited.hasLasted(pause) && isCurrent(stamp); ) {
      waited.pause();
    }
  }

  private boolean isCurrent(String stamp) {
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
