package dev.anole.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.link.Codec;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.manager.Folders;
import dev.anole.runtime.files.Durable;
import dev.anole.runtime.files.FileRequest;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The output files of each worker, under output/WORKER/ with their own names. For any thread. */
final class StoredOutput {
  private static final Codec<Delivery> CODEC = new Codec<>(Delivery.class);
  private static final Pattern WORKER_NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,62}");

  private final Path files;
  private final Path lists;
  private final Path incoming;
  private final Map<String, Delivery> deliveries;

  StoredOutput(Path folder) throws IOException {
    files = Files.createDirectories(folder.resolve("output"));
    lists = Files.createDirectories(folder.resolve("deliveries"));
    incoming = folder.resolve("incoming");
    Folders.delete(incoming);
    deliveries = Durable.readAll(lists, CODEC);
  }

  void send(Conduit<?, ?> client) throws IOException {
    Manifest merged;
    try {
      merged = Delivery.merge(all());
    } catch (IllegalArgumentException tooMany) {
      Transfer.refuse(
          client,
          "the output is whole on the store's volume, but cannot be fetched: "
              + tooMany.getMessage());
      return;
    }
    Transfer.send(client, merged, entry -> FileNames.resolve(files, entry.source()), _ -> {});
  }

  void receive(FileRequest.PutOutput put, Conduit<?, ?> worker) throws IOException {
    if (!WORKER_NAME.matcher(put.name()).matches()) {
      throw new ProtocolException("not a worker's name");
    }
    Path staging = incoming.resolve(Long.toString(Thread.currentThread().threadId()));
    try {
      Transfer.receive(worker, new Incoming(put, staging), _ -> {});
    } finally {
      Folders.delete(staging);
    }
  }

  private synchronized List<Delivery> all() {
    return List.copyOf(deliveries.values());
  }

  private synchronized Map<String, Entry> storedFor(String worker) {
    Delivery delivery = deliveries.get(worker);
    return delivery == null ? Map.of() : delivery.files().byPath();
  }

  /** Files take their places only when all have come, so a broken transfer changes nothing. */
  private synchronized void commit(Delivery delivery, Map<String, Path> staged) throws IOException {
    Map<String, Delivery> all = new HashMap<>(deliveries);
    all.put(delivery.name(), delivery);
    if (all.values().stream().mapToLong(any -> any.files().entries().size()).sum()
        > Manifest.MOST_ENTRIES) {
      Delivery.merge(all.values()); // What could not be fetched is refused now.
    }
    Path root = files.resolve(delivery.name());
    Map<String, Entry> next = delivery.files().byPath();
    for (String path : storedFor(delivery.name()).keySet()) {
      if (!next.containsKey(path)) {
        Files.deleteIfExists(FileNames.resolve(root, path)); // The program has deleted it.
      }
    }
    Set<Path> folders = new HashSet<>();
    for (Map.Entry<String, Path> file : staged.entrySet()) {
      Path place = FileNames.resolve(root, file.getKey());
      if (Files.isDirectory(place)) {
        Folders.delete(place);
      }
      Files.createDirectories(requireNonNull(place.getParent()));
      Files.move(file.getValue(), place, StandardCopyOption.ATOMIC_MOVE);
      for (Path folder = place; !folder.equals(files); ) {
        folder = requireNonNull(folder.getParent());
        folders.add(folder);
      }
    }
    Durable.syncAll(List.copyOf(folders));
    Durable.write(lists.resolve(delivery.name()), CODEC, delivery, true);
    deliveries.put(delivery.name(), delivery);
  }

  private final class Incoming implements Transfer.Receiver {
    private final FileRequest.PutOutput put;
    private final Path staging;
    private final Map<String, Entry> entries = new TreeMap<>();
    private final Map<String, Path> staged = new HashMap<>();

    Incoming(FileRequest.PutOutput put, Path staging) {
      this.put = put;
      this.staging = staging;
    }

    @Override
    public List<Entry> choose(Manifest offered) throws IOException {
      Files.createDirectories(staging);
      Map<String, Entry> stored = storedFor(put.name());
      List<Entry> wanted = new ArrayList<>();
      for (Entry entry : offered.entries()) {
        Entry known = stored.get(entry.path());
        if (known != null && known.looksLike(entry)) {
          entries.put(entry.path(), known.withSource(entry.source()));
        } else if (entry.hasContent()) {
          wanted.add(entry);
        }
      }
      return wanted;
    }

    @Override
    public Path scratch(Entry entry) {
      return staging.resolve("next");
    }

    @Override
    public void arrived(Entry offered, Entry actual, Path scratch) throws IOException {
      staged.put(
          actual.path(), Files.move(scratch, staging.resolve(Integer.toString(staged.size()))));
      entries.put(actual.path(), actual);
    }

    @Override
    public void finish(List<Entry> missing) throws IOException {
      if (!entries.isEmpty() || !storedFor(put.name()).isEmpty()) {
        Durable.syncAll(List.copyOf(staged.values()));
        commit(
            new Delivery(
                put.worker(),
                put.name(),
                put.attempt(),
                put.last(),
                new Manifest(List.copyOf(entries.values()))),
            staged);
      }
    }
  }
}
