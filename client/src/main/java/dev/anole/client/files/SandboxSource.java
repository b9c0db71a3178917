package dev.anole.client.files;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;

/**
 * A file or folder of this machine that goes into a sandbox.
 *
 * @param target its path in the job's folder, with "/" between names; empty for that folder itself
 * @param executable whether it must be a program, whatever its mode is here
 * @param place where the user has named it, such as "job.jdl:3:17"
 */
public record SandboxSource(Path path, String target, boolean executable, String place) {
  /**
   * What is below {@code home} keeps its path, so that arguments still name it. Anything else keeps
   * its name.
   */
  public static SandboxSource of(Path given, Path home, String place) {
    Path file = home.resolve(given).normalize();
    Path target =
        file.startsWith(home)
            ? home.relativize(file)
            : requireNonNullElse(file.getFileName(), Path.of(""));
    return new SandboxSource(
        file, target.toString().replace(File.separatorChar, '/'), false, place);
  }
}
