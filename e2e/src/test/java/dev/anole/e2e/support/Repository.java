package dev.anole.e2e.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** The checkout, and what `make` has built in it. */
public final class Repository {
  private Repository() {}

  public static Path path(String relative) {
    return Path.of(System.getProperty("anole.root"), relative).normalize();
  }

  public static String read(String relative) {
    try {
      return Files.readString(path(relative));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The example image's MPI settings. */
  public static Map<String, String> mpiSettings() {
    return read("examples/mpi.env")
        .lines()
        .filter(line -> line.contains("=") && !line.startsWith("#"))
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
