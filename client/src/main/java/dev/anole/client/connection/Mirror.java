package dev.anole.client.connection;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A copy of some resources that a watch keeps current. It belongs to one thread, and hands changes
 * to that thread through an executor.
 *
 * <p>Fabric8's informers retry in silence, and cannot tell a quiet watch from a dead connection.
 * This renews its watch every few seconds, which also shows that the credentials and rights still
 * hold.
 */
public final class Mirror<T extends HasMetadata> implements AutoCloseable {
  /** Two seconds before it ends a watch, the server sends a bookmark to go on from. */
  private static final Duration WATCH_FOR = Duration.ofSeconds(15);

  private static final Duration OVERDUE = WATCH_FOR.plusSeconds(3);

  /** Spares a server, or a proxy before it, that ends every watch at once. */
  private static final Duration SHORTEST_WATCH = Duration.ofMillis(500);

  private static final long PAGE = 500;

  /** Picks the resources. */
  public interface Query<T extends HasMetadata> {
    FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> of(KubernetesClient api);
  }

  private final Cluster cluster;
  private final String plural;
  private final Query<T> query;
  private final Executor owner;
  private final Map<String, T> byUid = new HashMap<>();

  /** By the wall clock, which unlike the JVM's own goes on while a laptop sleeps. */
  private Instant watchBegan = Instant.EPOCH;

  private Instant heardAt = Instant.EPOCH;

  /** Null when a list has to come first. */
  private @Nullable String version;

  private @Nullable Watch watch;
  private @Nullable Listener listener;
  private boolean changed;

  public Mirror(Cluster cluster, Class<T> kind, Query<T> query, Executor owner) {
    this.cluster = cluster;
    this.plural = HasMetadata.getPlural(kind);
    this.query = query;
    this.owner = owner;
  }

  /** Lists and watches again if that is due, or fails with a {@link Problem}. Call it often. */
  public void tend() {
    if (watch != null && !hasLasted(listener == null ? SHORTEST_WATCH : OVERDUE)) {
      return;
    }
    close();
    if (version != null) {
      try {
        watch();
        return;
      } catch (Problem e) {
        if (e.kind() == Problem.Kind.UNREACHABLE) {
          throw e;
        }
        // A refused WebSocket says little. A list names the cause, or mends a stale version.
      }
    }
    list();
    watch();
  }

  public Collection<T> items() {
    return byUid.values();
  }

  public Optional<T> find(String uid) {
    return Optional.ofNullable(byUid.get(uid));
  }

  /** When the items were last known to be current. */
  public Instant heardAt() {
    return heardAt;
  }

  /** Whether the items have changed since this was last asked. */
  public boolean takeChange() {
    boolean was = changed;
    changed = false;
    return was;
  }

  private void list() {
    byUid.clear();
    for (String next = ""; ; ) {
      var options =
          new ListOptionsBuilder()
              .withLimit(PAGE)
              .withContinue(next.isEmpty() ? null : next)
              .build();
      KubernetesResourceList<T> page = cluster.call(api -> query.of(api).list(options));
      page.getItems().forEach(this::put);
      next = requireNonNullElse(page.getMetadata().getContinue(), "");
      if (next.isEmpty()) {
        version = page.getMetadata().getResourceVersion();
        changed = true;
        return;
      }
    }
  }

  private void watch() {
    var options =
        new ListOptionsBuilder()
            .withResourceVersion(version)
            .withAllowWatchBookmarks(true)
            .withTimeoutSeconds(WATCH_FOR.toSeconds())
            .build();
    Listener next = new Listener();
    try {
      watch = cluster.call(api -> query.of(api).watch(options, next));
    } catch (Problem e) {
      boolean forbidden =
          e.getCause() instanceof KubernetesClientException refusal && refusal.getCode() == 403;
      throw forbidden ? cluster.explanation().forbidden("watch " + plural) : e;
    }
    listener = next;
    watchBegan = Instant.now();
    heardAt = watchBegan;
  }

  private boolean hasLasted(Duration time) {
    return Duration.between(watchBegan, Instant.now()).abs().compareTo(time) > 0;
  }

  private void put(T item) {
    item.getMetadata().setManagedFields(List.of()); // Half of its size, and of no use here.
    byUid.put(item.getMetadata().getUid(), item);
  }

  private void apply(Watcher.Action action, T item) {
    switch (action) {
      case ADDED, MODIFIED -> put(item);
      case DELETED -> byUid.remove(item.getMetadata().getUid());
      case BOOKMARK -> {}
      case ERROR -> {
        return; // The watch's end follows.
      }
    }
    heardAt = Instant.now();
    changed |= action != Watcher.Action.BOOKMARK;
    version = item.getMetadata().getResourceVersion();
  }

  @Override
  public void close() {
    listener = null;
    if (watch != null) {
      watch.close();
      watch = null;
    }
  }

  private final class Listener implements Watcher<T> {
    @Override
    public void eventReceived(Action action, T item) {
      whileCurrent(() -> apply(action, item));
    }

    @Override
    public void onClose(WatcherException cause) {
      whileCurrent(
          () -> {
            listener = null;
            // Only a watch that has run its time is sure to have missed nothing.
            if (cause.isHttpGone() || !hasLasted(WATCH_FOR.dividedBy(2))) {
              version = null;
            }
          });
    }

    private void whileCurrent(Runnable news) {
      owner.execute(
          () -> {
            if (equals(listener)) {
              news.run();
            }
          });
    }
  }
}
