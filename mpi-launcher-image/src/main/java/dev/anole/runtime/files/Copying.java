package dev.anole.runtime.files;

import static java.util.Objects.requireNonNullElse;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Receives files from another worker into places that the user's program can see.
 *
 * @param places where a file goes, if it is wanted
 */
public record Copying(Function<Entry, Optional<Path>> places) implements Transfer.Receiver {
  @Override
  public List<Entry> choose(Manifest offered) {
    return offered.entries().stream().filter(entry -> places.apply(entry).isPresent()).toList();
  }

  @Override
  public Path scratch(Entry entry) throws IOException {
    Path folder =
        Files.createDirectories(requireNonNullElse(place(entry).getParent(), place(entry)));
    return folder.resolve(".anole-" + Thread.currentThread().threadId());
  }

  @Override
  public void arrived(Entry offered, Entry actual, Path scratch) throws IOException {
    Files.move(scratch, place(offered), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void finish(List<Entry> missing) throws IOException {
    if (!missing.isEmpty()) {
      throw new NoSuchFileException(missing.getFirst().path());
    }
  }

  private Path place(Entry entry) throws IOException {
    return places
        .apply(entry)
        .orElseThrow(() -> new IOException(entry.path() + " has appeared here meanwhile"));
  }
}
