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
 * absent. {@link Rechecker} does the same for text that is not saved.
 */
public final class Preview {
  /** What the packer says of the job's local file with this index, or with -1 of the whole job. */
  record Remark(Severity severity, int file, String message) {
    Diagnostic on(ReadJob job) {
      return new Diagnostic(
          severity, file < 0 ? job.place() : job.files().get(file).place(), message, null);
    }

    boolean refusesTheWhole() {
      return file < 0 && severity == Severity.ERROR;
    }
  }

  record Packing(ReadJob job, List<Remark> remarks) {}

  private Preview() {}

  /**
   * Each job has its local files inside it, and none in {@link ReadJob#files}; or, if they are too
   * large or some are absent, names them all by path.
   */
  public static Reading of(Path file, ReadOptions options) {
    Reading read = JobFiles.read(file, options.lenient());
    Set<Diagnostic> diagnostics = new LinkedHashSet<>(read.diagnostics());
    List<ReadJob> jobs = new ArrayList<>();
    for (ReadJob job : read.jobs()) {
      Packing packing = pack(job);
      jobs.add(packing.job());
      packing.remarks().forEach(remark -> diagnostics.add(remark.on(job)));
    }
    Reading packed = new Reading(List.copyOf(jobs), List.copyOf(diagnostics));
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

  static Packing pack(ReadJob job) {
    List<LocalFile> present =
        job.files().stream().filter(file -> !present(file).isEmpty()).toList();
    boolean complete = present.size() == job.files().size();
    List<Remark> remarks = new ArrayList<>();
    try {
      if (complete || !present.isEmpty()) {
        PackedJob packed = SandboxPacker.pack(new ReadJob(job.job(), present, job.place()));
        packed.warnings().forEach(warning -> remarks.add(remark(Severity.WARNING, job, warning)));
        if (complete && packed.upload().isEmpty()) {
          return new Packing(new ReadJob(packed.job(), List.of(), job.place()), remarks);
        }
      }
    } catch (Problem problem) {
      remarks.add(remark(Severity.ERROR, job, problem.getMessage()));
    }
    return new Packing(new ReadJob(withPaths(job), job.files(), job.place()), remarks);
  }

  private static Remark remark(Severity severity, ReadJob job, String message) {
    // The packer starts a sentence about one file with that file's place.
    for (int i = 0; i < job.files().size(); i++) {
      String start = job.files().get(i).place() + ": ";
      if (message.startsWith(start)) {
        return new Remark(severity, i, message.substring(start.length()));
      }
    }
    return new Remark(severity, -1, message);
  }

  static List<LocalFile.Found> present(LocalFile file) {
    try {
      return file.find();
    } catch (IOException reportedByTheReader) {
      return List.of();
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
