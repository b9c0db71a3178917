package dev.anole.crds.formats;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.jdl.JdlReader;
import dev.anole.crds.formats.manifest.ManifestReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads job files of every format. Bad input gives diagnostics, never an exception. */
public final class JobFiles {
  /** The most jobs that one file may describe. */
  public static final int MOST_JOBS = 1000;

  private static final Pattern STARTS_AS_JDL = Pattern.compile("\\[|/[/*]|\\w+\\s*(=|$)");

  private JobFiles() {}

  public static Reading read(Path file, ReadOptions options) {
    return read(() -> Source.read(file), options);
  }

  /** Reads text that may not have been saved. Local files are looked for beside {@code file}. */
  public static Reading read(String text, Path file, ReadOptions options) {
    return read(() -> Source.of(file, text), options);
  }

  /** The same for the bytes that saving would write, so that their encoding and size count too. */
  public static Reading read(byte[] content, Path file, ReadOptions options) {
    return read(() -> Source.decode(file, content), options);
  }

  private static Reading read(Supplier<Source> input, ReadOptions options) {
    Findings findings = new Findings(options.filesMustExist());
    List<ReadJob> jobs = List.of();
    try {
      Source source = input.get();
      jobs =
          isJdl(source.file(), source.text())
              ? new JdlReader(options, findings).read(source)
              : new ManifestReader(findings).read(source);
      jobs.forEach(new LocalFileCheck(findings)::check);
    } catch (Stop stop) {
      findings.add(stop);
    }
    return new Reading(findings.errorCount() == 0 ? jobs : List.of(), findings.inFileOrder());
  }

  /** Goes by the file's ending, and for an unknown one by its first words. */
  public static boolean isJdl(Path file, String text) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "jdl" -> true;
      case "yaml", "yml", "json" -> false;
      default ->
          text.lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty() && !line.startsWith("#"))
              .limit(1)
              .anyMatch(line -> STARTS_AS_JDL.matcher(line).lookingAt());
    };
  }
}
