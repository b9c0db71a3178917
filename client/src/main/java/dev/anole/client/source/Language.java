package dev.anole.client.source;

import java.util.Optional;
import java.util.stream.Stream;

/** What a source file is written in, going by its name. */
public enum Language {
  C("mpicc", "c"),
  CXX("mpicxx", "cc", "cpp", "cxx", "c++", "C"),
  FORTRAN(
      "mpifort", "f", "for", "f90", "f95", "f03", "f08", "F", "FOR", "F90", "F95", "F03", "F08"),
  PYTHON("python3", "py");

  final String program;
  private final String extensions;

  Language(String program, String... extensions) {
    this.program = program;
    this.extensions = "/" + String.join("/", extensions) + "/";
  }

  public static Optional<Language> of(String file) {
    int dot = file.lastIndexOf('.');
    String extension = file.substring(dot + 1);
    return Stream.of(values())
        .filter(
            language ->
                dot > 0
                    && !extension.contains("/")
                    && language.extensions.contains("/" + extension + "/"))
        .findFirst();
  }
}
