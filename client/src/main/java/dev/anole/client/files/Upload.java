package dev.anole.client.files;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.manager.Folders;
import dev.anole.protocol.plan.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A sandbox that is too large, or too varied, for a manifest. */
public final class Upload {
  private final Manifest manifest;
  private final Map<String, Path> files;
  private final List<Workflow.InlineFile> written;

  /** {@code written} are the files whose content the job file itself has. */
  Upload(Manifest manifest, Map<String, Path> files, List<Workflow.InlineFile> written) {
    this.manifest = manifest;
    this.files = files;
    this.written = written;
  }

  public long bytes() {
    return manifest.bytes();
  }

  /** Returns how many bytes the store took; after a broken try it may have had some already. */
  public long send(Door store, Progress progress) throws IOException {
    Path scratch = Files.createTempDirectory("anole-");
    try {
      Map<String, Path> all = new HashMap<>(files);
      for (Workflow.InlineFile file : written) {
        all.put(
            file.path(),
            Files.write(scratch.resolve("file-" + all.size()), file.content().array()));
      }
      AtomicLong sent = new AtomicLong();
      long total = bytes();
      store.upload(
          manifest,
          entry -> unchanged(entry, requireNonNull(all.get(entry.path()))),
          count -> progress.moved("uploading the sandbox", sent.addAndGet(count), total));
      return sent.get();
    } finally {
      progress.waiting("");
      Folders.delete(scratch);
    }
  }

  /** Lays the sandbox out in an empty folder, and returns the names at its top. */
  public List<String> copyTo(Path folder) throws IOException, InterruptedException {
    for (Entry entry : manifest.entries()) {
      Path copy = FileNames.resolve(folder, entry.path());
      Files.createDirectories(requireNonNull(copy.getParent()));
      Path original = files.get(entry.path());
      if (Thread.interrupted()) {
        throw new InterruptedException();
      } else if (entry.kind() == Entry.Kind.FOLDER) {
        Files.createDirectories(copy);
      } else if (original == null) {
        Files.write(copy, contentOf(entry));
      } else {
        Files.copy(original, copy, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
      }
      if (entry.kind() == Entry.Kind.PROGRAM && !copy.toFile().setExecutable(true)) {
        throw new IOException("cannot make " + copy + " executable");
      }
    }
    return manifest.entries().stream()
        .map(entry -> entry.path().split("/", -1)[0])
        .distinct()
        .toList();
  }

  private byte[] contentOf(Entry entry) {
    return written.stream()
        .filter(file -> file.path().equals(entry.path()))
        .findFirst()
        .orElseThrow()
        .content()
        .array();
  }

  /** Only the listed size would be sent, so a file that has grown would arrive cut. */
  private Path unchanged(Entry entry, Path file) {
    try {
      if (Files.size(file) != entry.size()
          || (files.containsKey(entry.path())
              && Files.getLastModifiedTime(file).toMillis() != entry.modified())) {
        throw Problem.failed(file + " changed while the sandbox was being uploaded");
      }
      return file;
    } catch (IOException e) {
      throw Problem.failed("cannot upload " + Trouble.describe(e));
    }
  }
}
