package dev.anole.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.link.Conduit;
import dev.anole.runtime.files.Shelf;
import dev.anole.runtime.message.Stock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Takes a job's sandbox from a client, once. A new try ends the one before it. */
final class Uploads {
  private final Shelf shelf;
  private final AtomicReference<@Nullable Closeable> latest = new AtomicReference<>();
  private volatile long lastByteAt = System.nanoTime();
  private volatile Runnable whenComplete = () -> {};

  Uploads(Shelf shelf) {
    this.shelf = shelf;
  }

  void whenComplete(Runnable action) {
    whenComplete = action;
  }

  Duration idle() {
    return Duration.ofNanos(System.nanoTime() - lastByteAt);
  }

  void receive(Conduit<?, ?> client, Closeable connection) throws IOException {
    Closeable earlier = latest.getAndSet(connection);
    if (earlier != null && !earlier.equals(connection)) {
      earlier.close();
    }
    synchronized (this) {
      Transfer.receive(client, new Upload(), _ -> lastByteAt = System.nanoTime());
    }
  }

  private final class Upload implements Transfer.Receiver {
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    @Override
    public List<Entry> choose(Manifest offered) throws IOException {
      offered.requireLinksInside();
      Optional<Manifest> stored = shelf.find(Stock.INPUT);
      if (stored.isPresent()) {
        // The client has missed the last word of its first try.
        Map<String, Entry> known = stored.get().byPath();
        if (known.size() == offered.entries().size()
            && offered.entries().stream()
                .allMatch(
                    entry ->
                        Optional.ofNullable(known.get(entry.path()))
                            .filter(entry::looksLike)
                            .isPresent())) {
          return List.of();
        }
        throw new IOException("the job has its sandbox already");
      }
      shelf.drop(_ -> false);
      for (Entry entry : offered.entries()) {
        entries.put(
            entry.path(),
            entry.hasContent() ? entry.withSource(Stock.INPUT + "-" + entries.size()) : entry);
      }
      return offered.entries().stream().filter(Entry::hasContent).toList();
    }

    @Override
    public Path scratch(Entry entry) {
      return shelf.blob(entry.withSource("upload"));
    }

    @Override
    public void arrived(Entry offered, Entry actual, Path scratch) throws IOException {
      if (actual.size() != offered.size()) {
        throw new IOException(offered.path() + " has changed during the upload");
      }
      Entry named =
          requireNonNull(entries.get(offered.path())).withContent(actual.size(), actual.checksum());
      entries.put(named.path(), named);
      Files.move(scratch, shelf.blob(named), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void finish(List<Entry> missing) throws IOException {
      if (!missing.isEmpty()) {
        throw new IOException(missing.getFirst().path() + " has been deleted during the upload");
      }
      if (shelf.find(Stock.INPUT).isEmpty()) {
        shelf.add(Stock.INPUT, new Manifest(List.copyOf(entries.values())));
        whenComplete.run();
      }
    }
  }
}
