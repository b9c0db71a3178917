package dev.anole.client.files;

import static java.util.stream.Collectors.joining;

import dev.anole.client.Progress;
import dev.anole.client.Sizes;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.FilePattern;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Brings a store's files into a folder. Each is checked before it gets its name. */
public final class Download {
  /**
   * Where a program is compiled in the job's folder. What is in it is no result, and stays behind.
   */
  public static final String BUILD_FOLDER = ".anole-build";

  private final OutputFolder folder;
  private final Progress progress;

  /**
   * What a download has brought.
   *
   * @param files those that are now here, whole
   * @param lacking those that are not, each with the reason
   */
  public record Result(List<Entry> files, Map<String, String> lacking) {
    /** As in "a.dat, b.dat (2.0 KiB)". */
    public String summary() {
      String which =
          files.size() <= 3
              ? files.stream().map(Entry::path).collect(joining(", "))
              : files.size() + " files";
      return which + " (" + Sizes.text(files.stream().mapToLong(Entry::size).sum()) + ")";
    }

    /** A sentence for each output that the job has not written, and each that has not come. */
    public List<String> shortfalls(String job, List<String> absent) {
      List<String> sentences = new ArrayList<>();
      absent.forEach(output -> sentences.add(job + " has no output " + output));
      lacking.forEach((path, why) -> sentences.add(path + " was not fetched: " + why));
      return sentences;
    }
  }

  public Download(OutputFolder folder, Progress progress) {
    this.folder = folder;
    this.progress = progress;
  }

  /** What the store has, without fetching it. */
  public static List<Entry> list(Door store) throws IOException {
    List<Entry> offer = new ArrayList<>();
    store.download(new Lister(offer), count -> {});
    return offer;
  }

  /** The outputs that name one file or folder, and that no offered file answers to. */
  public static List<String> absent(List<String> outputs, List<Entry> offered) {
    return outputs.stream()
        .map(FilePattern::of)
        .filter(
            output ->
                !output.hasWildcard()
                    && offered.stream().noneMatch(file -> output.matches(file.path())))
        .map(FilePattern::text)
        .toList();
  }

  /** The files that are not here yet. Fails if one of them may not be written. */
  public List<Entry> needed(List<Entry> offered) throws IOException {
    List<Entry> needed = new ArrayList<>();
    List<Path> taken = new ArrayList<>();
    for (Entry entry : offered) {
      if (entry.hasContent() && folder.canHold(entry.path())) {
        Path place = folder.place(entry.path());
        if (!Files.exists(place)) {
          needed.add(entry);
        } else if (!holds(place, entry)) {
          needed.add(entry);
          taken.add(place);
        }
      }
    }
    folder.requireMayReplace(taken);
    return needed;
  }

  /** After a lost connection it may be called again, and then brings only the rest. */
  public Result fetch(Door store) throws IOException {
    Receiver receiver = new Receiver();
    AtomicLong received = new AtomicLong();
    try {
      store.download(
          receiver,
          count ->
              progress.moved("fetching the output", received.addAndGet(count), receiver.total));
    } finally {
      progress.waiting("");
    }
    return new Result(
        receiver.offer.stream()
            .filter(entry -> entry.hasContent() && !receiver.lacking.containsKey(entry.path()))
            .toList(),
        receiver.lacking);
  }

  private static List<Entry> results(Manifest offered) {
    return offered.entries().stream()
        .filter(entry -> !entry.path().startsWith(BUILD_FOLDER + "/"))
        .toList();
  }

  private static boolean holds(Path file, Entry entry) throws IOException {
    if (Files.size(file) != entry.size()) {
      return false;
    }
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return (int) in.getChecksum().getValue() == entry.checksum();
    }
  }

  private final class Receiver implements Transfer.Receiver {
    final Map<String, String> lacking = new TreeMap<>();
    List<Entry> offer = List.of();
    long total;
    private @Nullable Path scratch;

    @Override
    public List<Entry> choose(Manifest offered) throws IOException {
      offer = results(offered);
      for (Entry entry : offer) {
        if (entry.kind() == Entry.Kind.LINK) {
          lacking.put(entry.path(), "it is a link");
        } else if (!folder.canHold(entry.path())) {
          lacking.put(entry.path(), "this machine does not allow its name");
        }
      }
      List<Entry> needed = needed(offer);
      total = needed.stream().mapToLong(Entry::size).sum();
      return needed;
    }

    @Override
    public Path scratch(Entry entry) throws IOException {
      scratch = scratch == null ? folder.scratch() : scratch;
      return scratch;
    }

    @Override
    public void arrived(Entry offered, Entry actual, Path file) throws IOException {
      Path place = folder.place(offered.path());
      if (!actual.hasContentOf(offered)) {
        lacking.put(offered.path(), "it does not have the checksum that the store recorded");
      } else if (Files.exists(place) && isOtherOutput(place, offered)) {
        lacking.put(offered.path(), "this machine cannot tell its name from another output's");
      } else {
        folder.settle(file, offered.path(), folder.overwrite());
      }
    }

    @Override
    public void finish(List<Entry> missing) {
      missing.forEach(entry -> lacking.put(entry.path(), "the store no longer has it"));
    }

    @Override
    public boolean isLasting() {
      return true;
    }

    /** A file system that ignores case gives "a.dat" and "A.dat" one file. */
    private boolean isOtherOutput(Path place, Entry entry) throws IOException {
      String spelt =
          folder
              .root()
              .toRealPath()
              .relativize(place.toRealPath())
              .toString()
              .replace(File.separatorChar, '/');
      return !spelt.equals(entry.path())
          && offer.stream().anyMatch(other -> other.path().equals(spelt));
    }
  }

  private record Lister(List<Entry> offer) implements Transfer.Receiver {
    @Override
    public List<Entry> choose(Manifest offered) {
      offer.addAll(results(offered));
      return List.of();
    }

    @Override
    public Path scratch(Entry entry) {
      throw new IllegalStateException("no file was chosen");
    }

    @Override
    public void arrived(Entry offered, Entry actual, Path scratch) {}

    @Override
    public void finish(List<Entry> missing) {}
  }
}
