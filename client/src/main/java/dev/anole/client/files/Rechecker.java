package dev.anole.client.files;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.SandboxSpec;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.LocalFile;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Gives the diagnostics of {@link Preview} for one file again and again while it is being typed. A
 * sandbox is read again only if it names other files or one of them has changed. A change inside a
 * folder goes unnoticed until it is reported with {@link #changed}.
 */
public final class Rechecker {
  /** How many sandboxes of earlier texts to remember, since a text is often broken in between. */
  private static final int MOST_UNUSED = 16;

  private record Stamp(int index, Path source, String target, boolean executable, String version) {}

  /** All that the packer's remarks depend on, but for the job's name and what folders hold. */
  private record Sandbox(List<Stamp> local, List<String> inline, boolean upload) {}

  private record Known(String job, List<Preview.Remark> remarks) {
    /** Only an error about the sandbox as a whole names the job. */
    boolean holdsFor(String name) {
      return job.equals(name) || remarks.stream().noneMatch(Preview.Remark::refusesTheWhole);
    }
  }

  private final Path file;
  private final ReadOptions options;
  private final Map<Sandbox, Known> known = new HashMap<>();
  private final Queue<Path> changes = new ConcurrentLinkedQueue<>();

  public Rechecker(Path file, ReadOptions options) {
    this.file = file;
    this.options = options.lenient();
  }

  /** Reports that a file has changed, or anything in a folder. It does not wait for a check. */
  public void changed(Path path) {
    changes.add(path.toAbsolutePath().normalize());
  }

  /** {@code content} is what the file would hold if it were saved. */
  public synchronized List<Diagnostic> check(byte[] content) {
    for (Path path = changes.poll(); path != null; path = changes.poll()) {
      forget(path);
    }
    Reading read = JobFiles.read(content, file, options);
    Set<Diagnostic> diagnostics = new LinkedHashSet<>(read.diagnostics());
    Set<Sandbox> used = new LinkedHashSet<>();
    for (ReadJob job : read.jobs()) {
      Sandbox sandbox = sandboxOf(job);
      used.add(sandbox);
      Known earlier = known.get(sandbox);
      if (earlier == null || !earlier.holdsFor(job.name())) {
        earlier = new Known(job.name(), Preview.pack(job).remarks());
        known.put(sandbox, earlier);
      }
      earlier.remarks().forEach(remark -> diagnostics.add(remark.on(job)));
    }
    if (!used.isEmpty() && known.size() > used.size() + MOST_UNUSED) {
      known.keySet().retainAll(used);
    }
    return List.copyOf(diagnostics);
  }

  private void forget(Path path) {
    known
        .keySet()
        .removeIf(
            sandbox ->
                sandbox.local().stream()
                    .map(Stamp::source)
                    .anyMatch(source -> path.startsWith(source) || source.startsWith(path)));
  }

  private static Sandbox sandboxOf(ReadJob job) {
    List<Stamp> local = new ArrayList<>();
    for (int i = 0; i < job.files().size(); i++) {
      LocalFile named = job.files().get(i);
      for (LocalFile.Found found : Preview.present(named)) {
        Path source = found.source().toAbsolutePath().normalize();
        local.add(new Stamp(i, source, found.target(), named.executable(), version(source)));
      }
    }
    SandboxSpec spec =
        requireNonNullElse(job.job().getSpec().sandbox(), new SandboxSpec(null, null));
    // With no file present, it matters whether any is named.
    boolean checked = !local.isEmpty() || job.files().isEmpty();
    return new Sandbox(local, paths(spec.files()), checked && Boolean.TRUE.equals(spec.upload()));
  }

  private static List<String> paths(@Nullable List<SandboxSpec.File> inline) {
    return inline == null ? List.of() : inline.stream().map(SandboxSpec.File::path).toList();
  }

  private static String version(Path source) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(source, BasicFileAttributes.class);
      return attributes.lastModifiedTime()
          + " "
          + attributes.size()
          + " "
          + Files.isReadable(source);
    } catch (IOException reportedByThePacker) {
      return "";
    }
  }
}
