package dev.anole.client.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.crds.MpiJob;
import dev.anole.crds.SandboxSpec;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.Diagnostic.Severity;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.LocalFile;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads a job file and packs its sandboxes as a submit would, but starts nothing and lets files be
 * absent.
 */
public final class Preview {
  private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();

  private Preview() {}

  /**
   * Each job has its local files inside it, and none in {@link ReadJob#files}; or, if they are too
   * large or some are absent, names them all by path.
   */
  public static Reading of(Path file, ReadOptions options) {
    Reading read = JobFiles.read(file, options.lenient());
    Preview preview = new Preview();
    preview.diagnostics.addAll(read.diagnostics());
    List<ReadJob> jobs = read.jobs().stream().map(preview::pack).toList();
    Reading packed = new Reading(jobs, List.copyOf(preview.diagnostics));
    return packed.valid() ? packed : new Reading(List.of(), packed.diagnostics());
  }

  /** What to tell whoever saves the manifest of a job of {@link #of}. */
  public static Optional<String> leftOutside(ReadJob job) {
    if (job.files().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "the sandbox is too large for a manifest, or incomplete, so it is named by paths; start it with anole submit, with these beside it: "
            + job.files().stream().map(Preview::pathInManifest).collect(joining(", ")));
  }

  private ReadJob pack(ReadJob job) {
    List<LocalFile> present = job.files().stream().filter(Preview::isPresent).toList();
    boolean complete = present.size() == job.files().size();
    try {
      if (complete || !present.isEmpty()) {
        PackedJob packed = SandboxPacker.pack(new ReadJob(job.job(), present, job.place()));
        packed.warnings().forEach(warning -> add(Severity.WARNING, job, warning));
        if (complete && packed.upload().isEmpty()) {
          return new ReadJob(packed.job(), List.of(), job.place());
        }
      }
    } catch (Problem problem) {
      add(Severity.ERROR, job, problem.getMessage());
    }
    return new ReadJob(withPaths(job), job.files(), job.place());
  }

  private void add(Severity severity, ReadJob job, String message) {
    // The packer starts a sentence about one file with that file's place.
    for (LocalFile file : job.files()) {
      String start = file.place() + ": ";
      if (message.startsWith(start)) {
        diagnostics.add(
            new Diagnostic(severity, file.place(), message.substring(start.length()), null));
        return;
      }
    }
    diagnostics.add(new Diagnostic(severity, job.place(), message, null));
  }

  private static boolean isPresent(LocalFile file) {
    try {
      return !file.find().isEmpty();
    } catch (IOException reportedByTheReader) {
      return false;
    }
  }

  private static MpiJob withPaths(ReadJob job) {
    SandboxSpec sandbox =
        requireNonNullElse(job.job().getSpec().sandbox(), new SandboxSpec(null, null));
    List<SandboxSpec.File> entries =
        new ArrayList<>(requireNonNullElse(sandbox.files(), List.of()));
    for (LocalFile file : job.files()) {
      entries.add(
          new SandboxSpec.File(pathInManifest(file), null, null, file.executable() ? true : null));
    }
    return Specs.withSandbox(job.job(), new SandboxSpec(entries, sandbox.upload()));
  }

  /** A manifest's file has the same path here as on the workers. */
  private static String pathInManifest(LocalFile file) {
    String pattern = file.pattern().replaceFirst("/+$", "");
    return file.flat() ? pattern.substring(pattern.lastIndexOf('/') + 1) : pattern;
  }
}
