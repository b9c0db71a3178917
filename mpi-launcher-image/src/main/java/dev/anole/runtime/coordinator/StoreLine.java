package dev.anole.runtime.coordinator;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Link;
import dev.anole.runtime.job.Coordinator;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.StoreWire.FromStore;
import dev.anole.runtime.message.StoreWire.ToStore;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The coordinator's connections from the job's store. */
final class StoreLine {

  /** For the store to get the end of the log onto its disk. */
  private static final Duration PATIENCE_WITH_DISK = Duration.ofMinutes(2);

  private final LogFeed feed;
  private final CompletableFuture<Boolean> keepsLog;
  private final Consumer<Consumer<Coordinator>> post;

  /** For the coordinator's thread. */
  private @Nullable Conduit<FromStore, ToStore> current;

  StoreLine(
      LogFeed feed, CompletableFuture<Boolean> keepsLog, Consumer<Consumer<Coordinator>> post) {
    this.feed = feed;
    this.keepsLog = keepsLog;
    this.post = post;
  }

  /** Orders are small and few, so the socket's buffer takes them without blocking. */
  void send(ToStore message) {
    try {
      if (current != null) {
        current.send(message);
      }
    } catch (IOException e) {
      // The connection's own thread finds out.
    }
  }

  /** Runs on the connection's thread. */
  void serve(Link<?, ?> link) throws IOException {
    Conduit<FromStore, ToStore> store = link.as(StoreWire.STORE.otherEnd());
    link.giveUpAfter(StoreWire.LONGEST_SILENCE);
    FromStore first = store.receive();
    if (first instanceof FromStore.WantsLog) {
      link.giveUpAfter(PATIENCE_WITH_DISK);
      serveLog(store.as(Door.INSIDE));
      return;
    }
    post.accept(
        coordinator -> {
          current = store;
          coordinator.fromStore(Optional.empty()); // Orders on an earlier connection may be lost.
        });
    try {
      for (FromStore next = first;
          next instanceof FromStore.Status status;
          next = store.receive()) {
        post.accept(
            coordinator -> {
              if (store.equals(current)) {
                send(new ToStore.Alive());
                coordinator.fromStore(Optional.of(status));
              }
            });
      }
    } finally {
      post.accept(
          coordinator -> {
            if (store.equals(current)) {
              current = null;
              coordinator.fromStore(Optional.empty());
            }
          });
    }
  }

  private void serveLog(Conduit<ToDoor, FromDoor> store) throws IOException {
    if (!(store.receive() instanceof ToDoor.ReadLog request) || !keepsLog.join()) {
      store.send(new FromDoor.Refused("this job keeps no log"));
      return;
    }
    try {
      feed.serve(LogFeed.Kind.STORE, request, store);
      post.accept(Coordinator::logStored);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
