package dev.anole.client.submit;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.SandboxPacker;
import dev.anole.client.files.SandboxSource;
import dev.anole.client.source.Language;
import dev.anole.client.source.SourceProgram;
import dev.anole.crds.HooksSpec;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How to make jobs of a manifest, a JDL file or a source file.
 *
 * @param file absolute; the other paths may be relative to its folder
 * @param moreSources compiled before a source file, in this order
 * @param compilerFlags empty for the usual ones
 * @param inputs for the sandbox, beside the job's own files
 * @param anySite as in {@link ReadOptions}
 */
public record Recipe(
    Path file,
    List<Path> moreSources,
    List<String> compilerFlags,
    List<Path> inputs,
    boolean anySite,
    Overrides overrides) {

  /** A job file has errors. */
  public static final class Rejected extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Diagnostic> errors;

    private Rejected(List<Diagnostic> diagnostics) {
      super("the job file has errors");
      errors =
          diagnostics.stream()
              .filter(each -> each.severity() == Diagnostic.Severity.ERROR)
              .toList();
    }

    public List<Diagnostic> errors() {
      return errors;
    }
  }

  /** A job, and the files of this machine that are in its sandbox. */
  public record Item(PackedJob packed, List<SandboxSource> sources) {}

  /**
   * The jobs, each after those that it waits for.
   *
   * @param remarks what the reader has to say of the file, short of errors
   */
  public record Batch(List<Item> items, List<Diagnostic> remarks) {
    public List<PackedJob> packed() {
      return items.stream().map(Item::packed).toList();
    }
  }

  public static boolean isSource(String fileName) {
    return Language.of(fileName).isPresent();
  }

  /** Checks a job file without a cluster, and returns the namespace that it names. */
  public Optional<String> namespace() throws Rejected {
    return isSource()
        ? Optional.empty()
        : Specs.namespace(
            file, read(Site.DEFAULT, true).jobs().stream().map(ReadJob::job).toList());
  }

  public Batch forCluster(Site site) throws Rejected {
    return prepare(site, false);
  }

  public Batch forThisMachine() throws Rejected {
    return prepare(Site.DEFAULT, true);
  }

  private Batch prepare(Site site, boolean local) throws Rejected {
    if (isSource()) {
      return new Batch(List.of(fromSource(site)), List.of());
    }
    Reading reading = read(site, local);
    if (reading.jobs().size() > 1 && overrides.fields().containsKey("stdin")) {
      throw Problem.badInput(
          file.getFileName()
              + " has several jobs, and input can be typed for only one; run it without");
    }
    return new Batch(
        reading.jobs().stream().map(job -> item(job.job(), SandboxPacker.sources(job))).toList(),
        reading.diagnostics());
  }

  private Reading read(Site site, boolean local) throws Rejected {
    Reading reading =
        JobFiles.read(file, ReadOptions.of(site).onAnySite(anySite).onCluster(!local));
    if (!reading.valid()) {
      throw new Rejected(reading.diagnostics());
    }
    return reading;
  }

  private Item fromSource(Site site) {
    List<Path> sources = Stream.concat(moreSources.stream(), Stream.of(file)).toList();
    if (sources.size() > 1 && sources.stream().anyMatch(Recipe::isPython)) {
      throw Problem.badInput(
          "a Python program is one file, and its modules are found beside it; name no more sources");
    }
    SourceProgram program =
        SourceProgram.of(
            sources, home(), compilerFlags.isEmpty() ? SourceProgram.DEFAULT_FLAGS : compilerFlags);
    Map<String, Object> fields = new HashMap<>();
    fields.put("image", site.toolchainImage());
    fields.put("command", program.command());
    fields.put(
        "workers",
        Overrides.workersFor(overrides.number("ranks"), overrides.number("slotsPerWorker")));
    if (overrides.outputs().isEmpty()) {
      fields.put("output", SourceProgram.ALL_FILES);
    }
    program.compile().ifPresent(script -> fields.put("hooks", new HooksSpec(script, null)));
    return item(Specs.job(NewNames.unique(file.toString()), fields), program.files());
  }

  private Item item(MpiJob job, List<SandboxSource> own) {
    List<SandboxSource> sources = new ArrayList<>(own);
    inputs.forEach(input -> sources.add(SandboxSource.of(input, home(), "the input files")));
    return new Item(SandboxPacker.pack(overrides.applyTo(job), sources), sources);
  }

  private boolean isSource() {
    return isSource(String.valueOf(file.getFileName()));
  }

  private static boolean isPython(Path source) {
    return Language.of(source.toString()).equals(Optional.of(Language.PYTHON));
  }

  public Path home() {
    return requireNonNull(file.getParent());
  }
}
