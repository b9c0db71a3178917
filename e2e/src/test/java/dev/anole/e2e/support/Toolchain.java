package dev.anole.e2e.support;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The MPI libraries that jobs can compile with: in an image, and on this machine. */
public enum Toolchain {
  OPENMPI("anole/toolchain:dev", "openmpi.jdl"),
  MPICH("anole/toolchain-mpich:dev", "mpich2.jdl");

  public final String image;

  /** The grid tutorial's job for this library. */
  public final String jdl;

  Toolchain(String image, String jdl) {
    this.image = image;
    this.jdl = "examples/grid/" + jdl;
  }

  /** {@code anole run --local -f}, on a machine that has this library's mpicc on PATH. */
  public ProcessBuilder localRun(Path jobFile, Path outputFolder) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Repository.path("dist/bin/anole").toString(),
            "run",
            "--local",
            "-f",
            jobFile.toString(),
            "--output-dir",
            outputFolder.toString());
    Map<String, String> variables = builder.environment();
    variables.putAll(Repository.mpiSettings());
    variables.putAll(Map.of("OMPI_CC", "gcc", "MPICH_CC", "gcc"));
    Path tools = Repository.path(".tools/" + name().toLowerCase(Locale.ROOT) + "/bin");
    variables.put(
        "PATH", tools + ":" + Repository.path("build/examples") + ":" + variables.get("PATH"));
    // MPICH's mpicc does not tell its programs where the library is.
    variables.put("LD_RUN_PATH", tools.resolveSibling("lib").toString());
    return builder;
  }

  /** Runs a script as a job of two workers with two slots each. The folder must be empty. */
  public Command.Result runScript(Path folder, String script, String moreSpec) throws IOException {
    String spec = "image: any, workers: 2, slotsPerWorker: 2, script: " + quoted(script) + moreSpec;
    Path job = Files.writeString(folder.resolve("job.yaml"), ClusterJob.manifest("job", spec));
    return Command.run(localRun(job, folder.resolve("output")));
  }

  /** A spec's {@code sandbox} with these files of the checkout, after a comma. */
  public static String sandbox(String... files) {
    return Stream.of(files)
        .map(
            file ->
                "{path: %s, text: %s}"
                    .formatted(Path.of(file).getFileName(), quoted(Repository.read(file))))
        .collect(joining(", ", ", sandbox: {files: [", "]}"));
  }

  public static String quoted(String text) {
    return new ObjectMapper().valueToTree(text).toString();
  }
}
