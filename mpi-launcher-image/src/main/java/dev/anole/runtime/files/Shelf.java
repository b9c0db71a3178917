package dev.anole.runtime.files;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.link.Codec;
import dev.anole.protocol.link.Conduit;
import dev.anole.runtime.message.Stock;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * The bundles that a worker or the store holds. A file's content is a <i>blob</i>, which its entry
 * names. Bundles share the blobs of files that have not changed. For any thread.
 */
public final class Shelf {
  private static final Codec<Manifest> CODEC = new Codec<>(Manifest.class);
  private static final Pattern NAME = Pattern.compile("[a-z0-9-]{1,100}");

  private final Path blobs;
  private final Path manifests;
  private final boolean lasting;
  private final Map<String, Manifest> bundles = new ConcurrentHashMap<>();

  /** {@code lasting} says whether it must outlast a power cut. */
  public Shelf(Path folder, boolean lasting) throws IOException {
    this.lasting = lasting;
    blobs = Files.createDirectories(folder.resolve("blobs"));
    manifests = Files.createDirectories(folder.resolve("bundles"));
    bundles.putAll(Durable.readAll(manifests, CODEC));
  }

  /** Whether the file came with the sandbox, whichever bundle it is in now. */
  public static boolean isFromInput(Entry entry) {
    return entry.source().startsWith(Stock.INPUT + "-");
  }

  public List<String> names() {
    return List.copyOf(new TreeSet<>(bundles.keySet()));
  }

  public Optional<Manifest> find(String name) {
    return Optional.ofNullable(bundles.get(name));
  }

  public Path blob(Entry entry) {
    return blobs.resolve(checked(entry.source()));
  }

  public boolean lacks(Entry entry) {
    return entry.hasContent() && !Files.exists(blob(entry));
  }

  /** All its blobs must be there. */
  public void add(String name, Manifest manifest) throws IOException {
    if (lasting) {
      Durable.syncAll(
          Stream.concat(
                  manifest.entries().stream().filter(Entry::hasContent).map(this::blob),
                  Stream.of(blobs))
              .toList());
    }
    Durable.write(manifests.resolve(checked(name)), CODEC, manifest, lasting);
    bundles.put(name, manifest);
  }

  /** Makes a blob of what the stream has, and returns the entry that names it. */
  public Entry add(Entry entry, String blobName, InputStream content) throws IOException {
    Entry named = entry.withSource(blobName);
    CRC32C checksum = new CRC32C();
    long size =
        Files.copy(
            new CheckedInputStream(content, checksum),
            blob(named),
            StandardCopyOption.REPLACE_EXISTING);
    named.stamp(blob(named));
    return named.withContent(size, (int) checksum.getValue());
  }

  public void serve(String name, Conduit<?, ?> conduit) throws IOException {
    Manifest manifest = bundles.get(name);
    if (manifest == null) {
      Transfer.refuse(conduit, "it does not have " + name);
    } else {
      Transfer.send(conduit, manifest, this::blob, _ -> {});
    }
  }

  /** Also deletes the blobs that no bundle names, so none may be being added. */
  public void drop(Predicate<String> unwanted) throws IOException {
    for (String name : names()) {
      if (unwanted.test(name)) {
        bundles.remove(name);
        Files.delete(manifests.resolve(name));
      }
    }
    Set<String> used = new HashSet<>();
    bundles.values().forEach(bundle -> bundle.entries().forEach(entry -> used.add(entry.source())));
    for (String blob : requireNonNull(blobs.toFile().list())) {
      if (!used.contains(blob)) {
        Files.delete(blobs.resolve(blob));
      }
    }
  }

  /** Deletes the blobs that a program has written to through a hard link. */
  public void dropAltered() throws IOException {
    for (Manifest bundle : bundles.values()) {
      for (Entry entry : bundle.entries()) {
        if (entry.hasContent() && !lacks(entry)) {
          BasicFileAttributes actual = Files.readAttributes(blob(entry), BasicFileAttributes.class);
          if (!entry.looksLike(Entry.of(entry.path(), blob(entry), actual))) {
            Files.delete(blob(entry));
          }
        }
      }
    }
  }

  private static String checked(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("not the name of a blob or a bundle: " + name);
    }
    return name;
  }
}
