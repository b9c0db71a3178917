package dev.anole.eclipse.launch.run;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.eclipse.core.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;

/** Finds the command that runs local jobs. */
final class AnoleCommand {
  private AnoleCommand() {}

  static Path find() {
    return find(
        Settings.get(Settings.COMMAND),
        requireNonNullElse(System.getenv("PATH"), ""),
        Platform.OS.isLinux());
  }

  static Path find(String preferred, String searchPath, boolean linux) {
    if (!linux) {
      throw Problem.badInput(
          "jobs run locally only on Linux; use Run As > MPI Job to run this one on a cluster");
    }
    String name = preferred.isEmpty() ? "anole" : preferred;
    Stream<File> candidates =
        name.contains("/")
            ? Stream.of(new File(name))
            : Stream.of(searchPath.split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> new File(folder, name));
    return candidates
        .filter(file -> file.isFile() && file.canExecute())
        .map(file -> file.toPath().toAbsolutePath())
        .findFirst()
        .orElseThrow(
            () ->
                Problem.badInput(
                    "local jobs need the anole command, and "
                        + (name.contains("/") ? name + " is no program" : "the PATH has no " + name)
                        + "; unpack Anole's Linux archive, and choose its bin/anole on the Anole page of the preferences"));
  }
}
