package dev.anole.runtime.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.anole.runtime.os.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What an image or job sets: in variables, or in the files that a variable would override. */
final class UserSettings {
  private static final String OPEN_MPI = "OMPI_MCA_";
  private static final List<String> IN_HOME = List.of(".openmpi/mca-params.conf", "ucx.conf");
  private static final List<String> IN_PREFIX =
      List.of(
          "etc/openmpi-mca-params.conf", "etc/openmpi/openmpi-mca-params.conf", "etc/ucx/ucx.conf");

  private final Environment environment;
  private final Set<String> inFiles = new HashSet<>();

  UserSettings(Environment environment) {
    this.environment = environment;
    for (File file : files()) {
      try {
        for (String line : Files.readAllLines(file.toPath(), ISO_8859_1)) {
          inFiles.add(line.split("=", 2)[0].strip());
        }
      } catch (IOException e) {
        // Most of them do not exist.
      }
    }
  }

  /** Takes the name of a variable. */
  boolean has(String name) {
    return environment.has(name) || inFiles.contains(name.replace(OPEN_MPI, ""));
  }

  /** Which library the program has is not known yet, so this covers all that the paths lead to. */
  private List<File> files() {
    Set<String> prefixes = new LinkedHashSet<>(List.of("/", "/usr/local"));
    prefixes.addAll(items("OPAL_PREFIX"));
    items("PATH").forEach(folder -> prefixes.add(folder + "/.."));
    items("LD_LIBRARY_PATH").forEach(folder -> prefixes.add(folder + "/.."));
    List<File> files = new ArrayList<>();
    prefixes.forEach(prefix -> IN_PREFIX.forEach(file -> files.add(new File(prefix, file))));
    items("HOME").forEach(home -> IN_HOME.forEach(file -> files.add(new File(home, file))));
    items(OPEN_MPI + "mca_base_param_files").forEach(file -> files.add(new File(file)));
    files.removeIf(file -> !file.isFile());
    return files;
  }

  private List<String> items(String variable) {
    return environment.get(variable).map(list -> List.of(list.split("[:,]", -1))).orElse(List.of());
  }
}
