package dev.anole.client.watch;

import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import dev.anole.client.job.Vigil;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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

  /** After a failure that is not known to pass. */
  private static final Duration LONG_PAUSE = Duration.ofSeconds(30);

  private final Target target;
  private final Consumer<Sight> listener;
  private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
  private final Thread thread;
  private volatile List<String> detailed = List.of();
  private volatile boolean closed;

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
    Vigil vigil = new Vigil(target, trouble -> trouble.ifPresent(this::lose));
    try {
      while (!closed) {
        try {
          var unused = vigil.insist(jobs -> watch(jobs.cluster()));
        } catch (RuntimeException | LinkageError e) {
          lose(
              e instanceof Problem known
                  ? known
                  : new Problem(Problem.Kind.FAILED, "the jobs cannot be watched: " + e, e));
          Thread.sleep(LONG_PAUSE);
        }
      }
    } catch (InterruptedException byClose) {
      // The connection has been closed on the way here.
    }
  }

  /** Returns when the kubeconfig has changed, as by a login or a switch of context. */
  private @Nullable Void watch(Cluster cluster) throws InterruptedException {
    inbox.clear();
    try (Lookout lookout = new Lookout(cluster, inbox::add)) {
      while (!closed && cluster.isAsConfigured()) {
        lookout.look(detailed).ifPresent(this::tell);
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
    return null;
  }

  private void lose(Problem problem) {
    tell(new Sight.Lost(problem, heardAt));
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
