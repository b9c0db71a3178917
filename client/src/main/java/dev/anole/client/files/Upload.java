package dev.anole.client.files;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.manager.Folders;
import dev.anole.protocol.plan.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
