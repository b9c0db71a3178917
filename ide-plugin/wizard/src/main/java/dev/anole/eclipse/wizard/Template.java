package dev.anole.eclipse.wizard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.anole.crds.Site;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** A job that works as it is. The build takes its sources from the project's examples. */
public record Template(
    String title, String description, String folder, String jobFile, List<String> sources) {
  public static final List<Template> ALL =
      List.of(
          new Template(
              "Hello",
              "The smallest MPI program, in C: four ranks on two workers say where they run.",
              "hello",
              "job.yaml",
              List.of("hello.c")),
          new Template(
              "Self-healing solver",
              "A heat solver in C that replaces lost ranks and goes on from a checkpoint. It runs"
                  + " for half a minute, which leaves you time to try Kill Worker.",
              "heat",
              "job.yaml",
              List.of("heat.c", "heal.h")),
          new Template(
              "Divide and conquer",
              "A C program that hands halves of its work to new processes with MPI_Comm_spawn. The"
                  + " job grows from one worker to four.",
              "divide",
              "job.yaml",
              List.of("divide.c")),
          new Template(
              "Grid job (JDL)",
              "A job of 16 ranks in gLite's Job Description Language, with a wrapper for mpi-start"
                  + " and a hook that compiles on site.",
              "grid",
              "openmpi.jdl",
              List.of("wrapper.sh", "hooks.sh", "hello.c")));

  boolean namesAnImage() {
    return !jobFile.endsWith(".jdl");
  }

  /** The job file comes first. It is named after the job, as JDL requires. */
  public List<String> fileNames(String job) {
    List<String> names = new ArrayList<>(sources);
    names.addFirst(job + jobFile.substring(jobFile.lastIndexOf('.')));
    return names;
  }

  /** The texts of {@link #fileNames}, for a valid name and image. */
  public SequencedMap<String, String> files(String job, String image) throws IOException {
    SequencedMap<String, String> files = new LinkedHashMap<>();
    String name = fileNames(job).getFirst();
    String text = read(jobFile).replace(jobFile, name);
    files.put(name, namesAnImage() ? with("image", image, with("name", job, text)) : text);
    for (String source : sources) {
      files.put(source, read(source));
    }
    return files;
  }

  /** YAML would read a value such as "no" or "1e3" as something else, unless it is quoted. */
  private static String with(String key, String value, String text) {
    String line = "(?m)^  " + key + ": .*";
    String plain = text.replaceFirst(line, "  " + key + ": " + value);
    return JobFiles.read(plain, Path.of("job"), ReadOptions.of(Site.DEFAULT).lenient()).valid()
        ? plain
        : text.replaceFirst(line, "  " + key + ": \"" + value + '"');
  }

  private String read(String file) throws IOException {
    String path = "/templates/" + folder + "/" + file;
    try (InputStream in = requireNonNull(Template.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
