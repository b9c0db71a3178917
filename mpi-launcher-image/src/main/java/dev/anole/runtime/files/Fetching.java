package dev.anole.runtime.files;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.runtime.message.Chore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a bundle onto a shelf. Each source is asked only for the files that are still missing. */
public final class Fetching implements Transfer.Receiver {
  private final Shelf shelf;
  private @Nullable Manifest wanted;
  private boolean offerIsWanted;

  private Fetching(Shelf shelf, String bundle) {
    this.shelf = shelf;
    wanted = shelf.find(bundle).orElse(null);
  }

  public static Manifest fetch(Chore.Fetch order, Shelf shelf, FileLinks links) throws IOException {
    String bundle = order.stock().bundle();
    Fetching fetching = new Fetching(shelf, bundle);
    Set<String> problems = new LinkedHashSet<>();
    for (Chore.Source source : order.sources()) {
      if (fetching.isComplete()) {
        break;
      }
      try {
        fetching.offerIsWanted = source.bundle().equals(bundle);
        links.get(source.at(), new FileRequest.GetBundle(source.bundle()), fetching);
      } catch (Transfer.Refusal e) {
        problems.add(Trouble.describe(e));
      } catch (IOException e) {
        problems.add("from " + source.at() + ": " + Trouble.describe(e));
      }
    }
    if (!fetching.isComplete()) {
      throw new IOException(
          problems.isEmpty()
              ? "every copy of " + fetching.firstMissing() + " has been changed"
              : String.join("; ", problems));
    }
    Manifest manifest = requireNonNull(fetching.wanted);
    shelf.add(bundle, manifest);
    return manifest;
  }

  @Override
  public List<Entry> choose(Manifest offered) {
    if (offerIsWanted) {
      wanted = offered;
    }
    Set<String> missing = missing().map(Entry::source).collect(Collectors.toSet());
    return offered.entries().stream()
        .filter(entry -> entry.hasContent() && missing.contains(entry.source()))
        .toList();
  }

  @Override
  public Path scratch(Entry entry) {
    return shelf.blob(entry).resolveSibling(".fetching");
  }

  @Override
  public void arrived(Entry offered, Entry actual, Path scratch) throws IOException {
    // If not, the source's program has written to the file, and another source must be tried.
    if (actual.hasContentOf(offered)) {
      Files.move(scratch, shelf.blob(offered), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void finish(List<Entry> missing) {}

  private boolean isComplete() {
    return wanted != null && missing().findAny().isEmpty();
  }

  private String firstMissing() {
    return missing().map(Entry::path).findFirst().orElse("the files");
  }

  private Stream<Entry> missing() {
    return wanted == null ? Stream.empty() : wanted.entries().stream().filter(shelf::lacks);
  }
}
