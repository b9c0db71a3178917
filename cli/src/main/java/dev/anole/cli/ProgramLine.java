package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.SandboxPacker;
import dev.anole.client.files.SandboxSource;
import dev.anole.client.source.Language;
import dev.anole.client.source.SourceProgram;
import dev.anole.crds.Site;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A job as a command line describes it: a program or its sources, its files and its size. */
final class ProgramLine {
  @Mixin private JobOptions options = new JobOptions();

  @Option(
      names = {"-i", "--input", "--sandbox"},
      paramLabel = "PATH",
      description = "A file or folder for every worker. May be repeated.")
  private List<Path> inputs = new ArrayList<>();

  @Option(
      names = "--compile-flags",
      paramLabel = "FLAGS",
      description =
          "For the compiler, in place of -O2 and its companions; such as '-O3 -fopenmp -lfftw3'.")
  private @Nullable String compileFlags;

  @Parameters(
      paramLabel = "PROGRAM",
      description =
          "The program, or its C, C++, Fortran or Python source files; then its arguments.")
  private List<String> words = new ArrayList<>();

  boolean isEmpty() {
    return words.isEmpty();
  }

  /** What the job's name may be made of. */
  String program() {
    return words.getFirst();
  }

  PackedJob pack(String name, Site site, boolean local, Path home) {
    int sourceCount = isProgramAlready(local, home) ? 0 : SourceProgram.countSources(words);
    List<SandboxSource> files = new ArrayList<>();
    List<String> command = new ArrayList<>(words);
    Optional<SourceProgram> source = Optional.empty();
    if (sourceCount > 0) {
      source =
          Optional.of(
              SourceProgram.of(
                  words.subList(0, sourceCount).stream().map(Path::of).toList(), home, flags()));
      files.addAll(source.get().files());
      boolean separated = words.size() > sourceCount && words.get(sourceCount).equals("--");
      command.subList(0, sourceCount + (separated ? 1 : 0)).clear();
      command.addAll(0, source.get().command());
    } else if (compileFlags != null) {
      throw Problem.badInput("--compile-flags needs a source file, and " + program() + " is none");
    }
    inputs.forEach(input -> files.add(SandboxSource.of(input, home, "--input")));
    Map<String, Object> fields = options.fields(command, source, site.toolchainImage());
    boolean leavesHome =
        !local || !files.isEmpty() || Specs.plan(Specs.job(name, fields)).workflow().ownFolder();
    if (source.isEmpty() && leavesHome && isLocalProgram(local, home)) {
      SandboxSource program = SandboxSource.of(Path.of(program()), home, "the program");
      files.add(new SandboxSource(program.path(), program.target(), true, program.place()));
      command.set(0, "./" + program.target());
    }
    PackedJob packed = SandboxPacker.pack(Specs.job(name, fields), files);
    Optional<String> noStorage = site.storageProblem(packed.job().getSpec().store());
    if (noStorage.isPresent() && Specs.plan(packed.job()).workflow().needsLastingStore()) {
      throw new Problem(
          Problem.Kind.NOT_SET_UP,
          noStorage.get()
              + " (the options are --claim and --storage-class"
              + (packed.upload().isEmpty() ? "; --no-output needs no volume)" : ")"));
    }
    return packed;
  }

  /** A Python script may be the image's, or one that runs by itself on this machine. */
  private boolean isProgramAlready(boolean local, Path home) {
    File file = home.resolve(program()).toFile();
    return Language.of(program()).equals(Optional.of(Language.PYTHON))
        && (local
            ? file.canExecute() && program().contains("/")
            : options.namesImage() && !file.exists());
  }

  /**
   * A program such as "./solver" travels with the job, unless an image is named that may have it.
   */
  private boolean isLocalProgram(boolean local, Path home) {
    return (local || !options.namesImage())
        && program().replace(File.separatorChar, '/').indexOf('/') > 0
        && !new File(program()).isAbsolute()
        && Files.isRegularFile(home.resolve(program()));
  }

  private List<String> flags() {
    return compileFlags == null
        ? SourceProgram.DEFAULT_FLAGS
        : Stream.of(compileFlags.split("\\s+", -1)).filter(flag -> !flag.isEmpty()).toList();
  }
}
