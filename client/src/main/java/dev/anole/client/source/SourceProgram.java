package dev.anole.client.source;

import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import dev.anole.client.files.Download;
import dev.anole.client.files.SandboxSource;
import dev.anole.crds.OutputSpec;
import dev.anole.crds.formats.Shell;
import dev.anole.protocol.files.Trouble;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A program that is compiled where it runs.
 *
 * @param files its sources, and the local files that they include
 * @param compile a script that builds it in the job's folder, and says how; none for Python
 * @param command what runs it there, without arguments
 */
public record SourceProgram(
    List<SandboxSource> files, Optional<String> compile, List<String> command) {
  /** The last three keep GCC from merging calls, so that a backtrace names the line of each. */
  public static final List<String> DEFAULT_FLAGS =
      List.of("-O2", "-fno-crossjumping", "-fno-tree-tail-merge", "-fno-optimize-sibling-calls");

  /** What comes home from a program that is run from its source. */
  public static final OutputSpec ALL_FILES = new OutputSpec(List.of("**"));

  /** How many of a command line's first words are source files. A Python program is one file. */
  public static int countSources(List<String> words) {
    if (!words.isEmpty() && Language.of(words.getFirst()).equals(Optional.of(Language.PYTHON))) {
      return 1;
    }
    return (int)
        words.stream()
            .takeWhile(
                word ->
                    !word.startsWith("-")
                        && Language.of(word)
                            .filter(language -> language != Language.PYTHON)
                            .isPresent())
            .count();
  }

  /**
   * Files keep their paths below {@code home}, or below the nearest folder that holds them all.
   *
   * @param sources in the order in which they are compiled, so Fortran modules first
   */
  public static SourceProgram of(List<Path> sources, Path home, List<String> flags) {
    for (Path source : sources) {
      if (!Files.isRegularFile(home.resolve(source))) {
        throw Problem.badInput("the source file " + source + " does not exist");
      }
    }
    List<Path> absolute =
        sources.stream().map(source -> home.resolve(source).normalize()).distinct().toList();
    boolean python = language(absolute.getFirst().toString()) == Language.PYTHON;
    Set<Path> needed;
    try {
      needed = Includes.closure(absolute, python);
    } catch (IOException | IllegalArgumentException e) {
      throw Problem.badInput("cannot read the sources: " + Trouble.describe(e));
    }
    Path root = root(home, needed);
    List<SandboxSource> files =
        needed.stream()
            .map(file -> new SandboxSource(file, inside(root, file), false, "the sources"))
            .toList();
    // With "./", no name can pass for an option.
    List<String> names = absolute.stream().map(file -> "./" + inside(root, file)).toList();
    if (python) {
      return new SourceProgram(
          files, Optional.empty(), List.of(Language.PYTHON.program, "-B", names.getFirst()));
    }
    String program =
        Download.BUILD_FOLDER + "/" + stem(String.valueOf(absolute.getFirst().getFileName()));
    String script =
        "mkdir -p "
            + Download.BUILD_FOLDER
            + "\n"
            + commands(names, program, flags).stream()
                .map(SourceProgram::announced)
                .collect(joining());
    return new SourceProgram(files, Optional.of(script), List.of(program));
  }

  private static Path root(Path home, Set<Path> files) {
    Path root =
        files.stream().allMatch(file -> file.startsWith(home))
            ? home
            : files.iterator().next().getParent();
    for (Path file : files) {
      while (root != null && !file.startsWith(root)) {
        root = root.getParent();
      }
    }
    if (root == null) {
      throw Problem.badInput("the sources must be on one drive");
    }
    return root;
  }

  /** Files of another language than the linker's are compiled first, each by its own compiler. */
  private static List<List<String>> commands(
      List<String> sources, String program, List<String> flags) {
    List<Language> languages = sources.stream().map(SourceProgram::language).toList();
    Language linker = Collections.max(languages);
    List<List<String>> commands = new ArrayList<>();
    List<String> link = new ArrayList<>(List.of(linker.program, "-g", "-o", program));
    for (String source : sources) {
      if (language(source) == linker) {
        link.add(source);
      } else {
        String object = Download.BUILD_FOLDER + "/" + commands.size() + ".o";
        commands.add(
            Stream.concat(
                    Stream.of(language(source).program, "-g", "-c", "-o", object, source),
                    flags.stream())
                .toList());
        link.add(object);
      }
    }
    link.addAll(flags);
    if (linker == Language.FORTRAN) {
      link.add("-J" + Download.BUILD_FOLDER); // For the files of its modules.
    }
    if (linker == Language.FORTRAN && languages.contains(Language.CXX)) {
      link.add("-lstdc++");
    }
    link.add("-lm");
    commands.add(link);
    return commands;
  }

  private static String announced(List<String> command) {
    String line = Shell.line(command);
    return "printf '%s\\n' " + Shell.quote("+ " + line) + " >&2\n" + line + "\n";
  }

  private static Language language(String file) {
    return Language.of(file)
        .orElseThrow(() -> Problem.badInput(file + " is not a C, C++, Fortran or Python file"));
  }

  private static String stem(String file) {
    return file.substring(0, file.lastIndexOf('.'));
  }

  private static String inside(Path root, Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }
}
